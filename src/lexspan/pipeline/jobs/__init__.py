"""What is done to each document. Python, the command, the API and the integrations all call these jobs."""
