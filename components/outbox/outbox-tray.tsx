import type { ReactNode } from 'react'
import { Notice } from '@/components/ui/notice'
import { useFromOutbox } from '@/lib/client/outbox/use-outbox'
import { countOf } from '@/lib/text/wording'
import { useOutboxActions } from './outbox-provider'
import { RefusedChanges } from './refused-changes'

/** At the foot of every page. An open dialog shows the refused changes in its place. */
export function OutboxTray(): ReactNode {
  const { showOutbox } = useOutboxActions()
  const isDurable = useFromOutbox(({ entries, texts }) => entries.isDurable && texts.isDurable, true)
  const waiting = useFromOutbox(
    ({ entries, isWaiting }) => (isWaiting ? [...entries.all().values()].filter(({ refusal }) => !refusal).length : 0),
    0,
  )
  return (
    <section
      aria-label="Outbox"
      className="max-h-[45vh] shrink-0 space-y-2 overflow-y-auto border-t px-4 py-2 empty:hidden [body:has([data-dialog-notices]>*)_&]:hidden"
    >
      {!isDurable && waiting > 0 && (
        <Notice tone="warn">This browser’s storage is full or turned off. Keep this tab open until all is sent.</Notice>
      )}
      {waiting > 0 && (
        <p className="text-xs text-muted">
          {countOf(waiting, 'change')} will be sent once Groundplan answers.{' '}
          <button type="button" className="text-accent underline" onClick={showOutbox}>
            Show the outbox
          </button>
        </p>
      )}
      <RefusedChanges />
    </section>
  )
}
