from lmexplain.cli import main

main()
