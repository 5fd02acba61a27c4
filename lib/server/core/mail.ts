import { createTransport } from 'nodemailer'
import { unescape } from 'node:querystring'
import { isLoopback, type MailSettings } from '@/lib/server/auth/settings'

const PATIENCE_MS = 10_000

export function mailTransport(mail: MailSettings): ReturnType<typeof createTransport> {
  const url = new URL(mail.url)
  const secure = url.protocol === 'smtps:'
  const auth = url.username ? { user: unescape(url.username), pass: unescape(url.password) } : undefined
  return createTransport({
    host: url.hostname.replace(/^\[(.*)\]$/, '$1'),
    port: Number(url.port) || (secure ? 465 : 587),
    secure,
    auth,
    // A password must not cross a network in the clear because someone hid the server's STARTTLS.
    requireTLS: auth !== undefined && !isLoopback(url),
    connectionTimeout: PATIENCE_MS,
    greetingTimeout: PATIENCE_MS,
    socketTimeout: 3 * PATIENCE_MS,
  })
}
