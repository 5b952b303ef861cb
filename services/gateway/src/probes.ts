/** They come by whatever address the host has, and are answered in every copy until its very end. */
export const PROBES = ['/healthz', '/readyz', '/metrics'];
