"""Infrastructure that knows no subject: settings, database, broker, errors and logs."""
