"""All that changes the database. Each service owns its transaction, and checks who is asking."""
