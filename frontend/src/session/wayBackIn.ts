export const WAY_BACK_IN =
  "For a new admin token, delete admin-token in the data folder, or change PGASWATCH_ADMIN_TOKEN, and restart the service.";
