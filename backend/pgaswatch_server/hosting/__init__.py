"""The processes of the service, and how they are started and watched."""
