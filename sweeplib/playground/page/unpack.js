// A file that the page carries as gzip in base64, as a Response.

function unpack(base64) {
  const bytes = Uint8Array.fromBase64?.(base64) ?? bytesOf(atob(base64));
  return new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("gzip")));
}

function bytesOf(latin1) {
  const bytes = new Uint8Array(latin1.length);
  for (let k = 0; k < latin1.length; k++) bytes[k] = latin1.charCodeAt(k);
  return bytes;
}
