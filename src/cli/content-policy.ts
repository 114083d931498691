/**
 * The studio's content security policy. The build writes it into the page, so that it holds on any static host. The
 * local server also sends it as a header, which is the only way to bind workers.
 */
export const CONTENT_POLICY = [
  "default-src 'none'",
  "script-src 'self' 'wasm-unsafe-eval'",
  // React Aria adds a style element for touch handling. Styles cannot leak: every other source is this origin.
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' blob: data:",
  "font-src 'self'",
  // The one exception: an ImageNet backbone that the user asks for, and the hosts to which its download is redirected.
  "connect-src 'self' https://huggingface.co/timm/ https://*.hf.co",
  "worker-src 'self'",
  "manifest-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');
