/** Such a tunnel gets a new name on each start, which strands the keys stored under the old one. */
export const isTemporaryHost = (host: string): boolean =>
  /\.(trycloudflare\.com|ngrok-free\.(app|dev)|ngrok\.io|loca\.lt|lhr\.life|pinggy\.link)$/.test(host);
