// Decodes the files that are embedded in the page. Both the page and its worker include this.

// Returns a Response with the contents of a file that bundle.pack has gzipped and put in base64.
function unpack(base64) {
  const bytes = Uint8Array.fromBase64 ? Uint8Array.fromBase64(base64) : latin1Bytes(atob(base64));
  const compressed = new Response(bytes).body;
  return new Response(compressed.pipeThrough(new DecompressionStream("gzip")));
}

// Returns one byte for each character.
function latin1Bytes(text) {
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}
