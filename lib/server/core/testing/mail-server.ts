import { once } from 'node:events'
import type { AddressInfo } from 'node:net'
import { text } from 'node:stream/consumers'
import { SMTPServer } from 'smtp-server'

const PASSWORD = 'p@ss:word/%'

/** A real SMTP server on loopback that wants a password, and keeps what it is sent. */
export async function startMailServer() {
  const received: { to: string[]; text: string }[] = []
  const smtp = new SMTPServer({
    disabledCommands: ['STARTTLS'],
    allowInsecureAuth: true,
    disableReverseLookup: true,
    closeTimeout: 100,
    onAuth: ({ username, password }, _session, done) =>
      password === PASSWORD ? done(null, { user: username }) : done(new Error('Wrong password')),
    async onData(stream, { envelope }, done) {
      // Quoted-printable folds long lines.
      const unfolded = (await text(stream)).replaceAll('=\r\n', '')
      received.push({ to: envelope.rcptTo.map(({ address }) => address), text: unfolded })
      done()
    },
  })
  await once(smtp.listen(0, '127.0.0.1'), 'listening')
  const { port } = smtp.server.address() as AddressInfo
  return {
    received,
    variables: {
      GROUNDPLAN_SMTP_URL: `smtp://groundplan:${encodeURIComponent(PASSWORD)}@127.0.0.1:${port}`,
      GROUNDPLAN_MAIL_FROM: 'Groundplan <groundplan@example.test>',
    },
    lastLink: () => /http\S+/.exec(received.at(-1)?.text ?? '')?.[0] ?? '',
    stop: () => new Promise<void>((resolve) => smtp.close(resolve)),
  }
}
