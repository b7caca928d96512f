"""Shows the working behind linear regression."""
