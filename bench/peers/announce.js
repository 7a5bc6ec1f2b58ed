/** The same words as Spellstream's, so that one reader finds every server's port. */
export function announce(httpServer) {
  const { address, port } = httpServer.address();
  console.log(`listening on http://${address}:${port}`);
}
