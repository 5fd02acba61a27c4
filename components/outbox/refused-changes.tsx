import type { ReactNode } from 'react'
import { MarkedDifference } from '@/components/history/difference'
import { Button } from '@/components/ui/button'
import { CopyButton } from '@/components/ui/copy-button'
import { Link } from '@/components/ui/link'
import { Notice } from '@/components/ui/notice'
import { clashOf, typedIn, type Entry } from '@/lib/client/outbox/entry'
import { useEntries, useOutbox } from '@/lib/client/outbox/use-outbox'
import { paths } from '@/lib/client/paths'
import { asText, nameOf, TypedText } from './typed-text'

function RefusedChange({ entry }: { entry: Entry }): ReactNode {
  const outbox = useOutbox()
  const { plan, change, refusal } = entry
  const clash = clashOf(entry)
  const text = asText(typedIn(change))
  const actions = (
    <>
      <Button size="sm" onClick={() => outbox.settle(entry, clash ? clash.settled('mine') : change)}>
        {clash ? 'Keep mine' : 'Try again'}
      </Button>
      <Button size="sm" onClick={() => outbox.settle(entry, clash?.settled('theirs') ?? null)}>
        {clash ? 'Take theirs' : 'Discard'}
      </Button>
      {text !== '' && (
        <CopyButton size="sm" variant="ghost" text={text}>
          Copy my text
        </CopyButton>
      )}
    </>
  )
  return (
    <Notice tone="bad" title={`Not saved. ${refusal?.message ?? ''}`} actions={actions}>
      <p className="text-xs text-muted">
        {nameOf(change.type)} in{' '}
        <Link className="underline" href={paths.plan(plan.workspace, plan.key)}>
          {plan.key}
        </Link>
        {clash && `. ${clash.by ? `${clash.by}’s` : 'Their'} words are struck out, and yours are marked beside them.`}
      </p>
      {clash ? (
        <TypedText label="The difference">
          <MarkedDifference before={asText(clash.theirs)} after={asText(clash.mine)} />
        </TypedText>
      ) : (
        text !== '' && <TypedText label="Your text">{text}</TypedText>
      )}
    </Notice>
  )
}

/** Changes that the server refused, from any plan. They stay until their author settles them. */
export function RefusedChanges(): ReactNode {
  return useEntries()
    .filter(({ refusal }) => refusal)
    .map((entry) => <RefusedChange key={entry.at} entry={entry} />)
}
