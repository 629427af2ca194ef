// Nobody fetches the schemas here, and a hub builds them at every start.
export const jsonSchemas = () => ({});
