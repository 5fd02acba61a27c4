import type { ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { CopyButton } from '@/components/ui/copy-button'
import { Dialog, DialogActions, DialogNotices } from '@/components/ui/dialog'
import { typedIn } from '@/lib/client/outbox/entry'
import { useEntries, useFromOutbox, useOutbox } from '@/lib/client/outbox/use-outbox'
import { asText, nameOf, TypedText } from './typed-text'

function Item({
  name,
  state,
  text,
  onDiscard,
}: Record<'name' | 'state' | 'text', string> & { onDiscard: () => void }): ReactNode {
  return (
    <li className="space-y-1">
      <div className="flex items-center gap-1">
        <p className="mr-auto min-w-0">
          {name} <span className="text-xs text-muted">{state}</span>
        </p>
        {text !== '' && (
          <CopyButton size="sm" variant="ghost" text={text}>
            Copy
          </CopyButton>
        )}
        <Button size="sm" variant="ghost" onClick={onDiscard}>
          Discard
        </Button>
      </div>
      {text !== '' && <TypedText label={name}>{text}</TypedText>}
    </li>
  )
}

/** All that the server does not have yet. With `onSignOut` it is the warning before that is cleared. */
export function OutboxDialog({ onSignOut, onClose }: { onSignOut?: () => void; onClose: () => void }): ReactNode {
  const outbox = useOutbox()
  const entries = useEntries()
  useFromOutbox(({ texts }) => texts.all(), null)
  const texts = outbox.unsentTexts()
  const description = onSignOut
    ? 'What is listed here is only in this browser, and signing out deletes it.'
    : 'These are only in this browser. Changes are sent by themselves; other text waits where you typed it.'
  return (
    <DialogNotices value={null}>
      <Dialog title={onSignOut ? 'Sign out with unsent text?' : 'Outbox'} description={description} onClose={onClose}>
        {entries.length + texts.length === 0 && <p>Everything that you typed has been sent.</p>}
        <ul className="space-y-3 empty:hidden">
          {entries.map((entry) => (
            <Item
              key={entry.at}
              name={`${nameOf(entry.change.type)} in ${entry.plan.key}`}
              state={entry.refusal ? 'not saved' : 'waiting to be sent'}
              text={asText(typedIn(entry.change))}
              onDiscard={() => outbox.settle(entry, null)}
            />
          ))}
          {texts.map(([key, text]) => (
            <Item
              key={key}
              name={nameOf(key.split(':')[0] ?? '', 'A note')}
              state="not sent yet"
              text={text}
              onDiscard={() => outbox.texts.delete(key)}
            />
          ))}
        </ul>
        {onSignOut && (
          <DialogActions>
            <Button onClick={onClose}>Stay signed in</Button>
            <Button variant="danger" onClick={onSignOut}>
              Delete it and sign out
            </Button>
          </DialogActions>
        )}
      </Dialog>
    </DialogNotices>
  )
}
