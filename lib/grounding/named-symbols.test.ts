import { expect, test } from 'vitest'
import { namedSymbols } from './named-symbols'

const relied = (text: string) => namedSymbols([text]).flatMap(({ name, declaredNew }) => (declaredNew ? [] : [name]))

test.each([
  ['Reuse `sendMail`, `MailQueue` and `MAX_TRIES`.', ['sendMail', 'MailQueue', 'MAX_TRIES']],
  ['Change `Session.get_cookie` and `Mailer::deliver(now)`.', ['get_cookie', 'deliver']],
  ['It goes through useAuthStore, parse_args and flush().', ['useAuthStore', 'parse_args', 'flush']],
  ['Add a call to `sendMail`.', ['sendMail']],
  ['Add a flag. `sendMail` reads it.', ['sendMail']],
  ['Rename `oldName` to `newName`.', ['oldName']],
  ['Never use `setInterval`, and do not change `sendMail`.', ['sendMail']],
  ['Avoid `sendMail` here. `flushMail` calls `sendMail`.', ['flushMail', 'sendMail']],
  ['Add `retryLater` beside `sendMail`, then call `retryLater`.', ['sendMail']],
])('%s relies on %j', (text, names) => {
  expect(relied(text)).toEqual(names)
})

test.each([
  'GitHub, iPhone, macOS and TypeScript are words.',
  'Paths such as `src/mail_queue.py`, `mailQueue.ts` and lib/send_mail.rb are claims of another kind.',
  'Values such as `true`, `csv`, `--dry-run` and `npm run build` are no symbols.',
  'See https://example.test/some_page?with_query or write to first_last@example.test.',
  'Create `MailQueue` and `sendLater`.',
  'A new helper, `sendLater`, does it.',
  '`sendLater` (new) does it.',
  '```mermaid\ngraph LR\n  mailQueue --> send_later\n```',
  '```ts\nfunction sendLater() {}\n```\nThen `sendLater` does it.',
])('%j relies on nothing', (text) => {
  expect(relied(text)).toEqual([])
})
