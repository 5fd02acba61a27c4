/** `crypto.randomUUID` is missing on plain http, which a self-hosted board may well use. */
export function newId(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(12)), (byte) => byte.toString(16).padStart(2, '0')).join('')
}
