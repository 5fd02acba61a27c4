'use client'

import { InboxIcon } from 'lucide-react'
import { useQueryState } from 'nuqs'
import { useState, useTransition, type ReactNode } from 'react'
import { useMembers } from '@/components/comments/use-members'
import { useWorkspace } from '@/components/shell/use-workspace'
import { Avatar } from '@/components/ui/avatar'
import { Button } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'
import { Link } from '@/components/ui/link'
import { PageHeader } from '@/components/ui/page-header'
import { Section } from '@/components/ui/section'
import { paths } from '@/lib/client/paths'
import { useLoaded } from '@/lib/client/use-read'
import { formatCount } from '@/lib/text/wording'
import { InboxRow, ItemHeading, ROW, type Item } from './inbox-row'
import { KINDS } from './kinds'

const LIST = 'divide-y overflow-hidden rounded-xl border'
const MORE_AT_ONCE = 200
const MOST_AVATARS = 4

/** The item in the URL, or else the first. It stays open while others arrive, and once it is answered the next one opens. */
function useOpenItem(items: Item[]): string | null {
  const [asked] = useQueryState('item')
  const [shown, setShown] = useState<string | null>(null)
  const listed = (name: string | null): string | undefined => items.find((item) => item.name === name)?.name
  const open = asked === '' ? null : (listed(asked) ?? listed(shown) ?? items[0]?.name ?? null)
  if (open !== shown) setShown(open)
  return open
}

function WaitsOn({ item: { personIds } }: { item: Item }): ReactNode {
  const people = useMembers().filter(({ id }) => personIds.includes(id))
  return (
    <span className="flex shrink-0 gap-0.5 self-center">
      {people.slice(0, MOST_AVATARS).map(({ id, name }) => (
        <Avatar key={id} name={name} label={`Waits on ${name}`} />
      ))}
    </span>
  )
}

export function Inbox(): ReactNode {
  const [, openItem] = useQueryState('item')
  const { slug: workspace } = useWorkspace()
  const [perKind, setPerKind] = useState<number | undefined>()
  const [isGrowing, grow] = useTransition()
  const { items, total, sent } = useLoaded('inbox', { workspace, perKind })
  const open = useOpenItem(items)
  return (
    <>
      <PageHeader title="Inbox" />
      <div className="mx-auto w-full max-w-6xl space-y-6 p-4">
        {items.length === 0 ? (
          <EmptyState icon={InboxIcon} title="Nothing waits for you">
            Approvals, reviews, questions, mentions and tasks for you arrive here, each beside its evidence.
          </EmptyState>
        ) : (
          <div className={LIST}>
            {items.map((item) => (
              <InboxRow
                key={item.name}
                item={item}
                open={item.name === open}
                onToggle={() => void openItem(item.name === open ? '' : item.name)}
              />
            ))}
          </div>
        )}
        {total > items.length && (
          <Button busy={isGrowing} onClick={() => grow(() => setPerKind((perKind ?? 0) + MORE_AT_ONCE))}>
            Show more of the {formatCount(total)}
          </Button>
        )}
        {sent.length > 0 && (
          <Section title="Yours, waiting for a teammate">
            <ul className={LIST}>
              {sent.map((item) => (
                <li key={item.name} className="flex hover:bg-hover">
                  <Link href={paths.plan(workspace, item.plan.key, KINDS[item.kind].view)} className={ROW}>
                    <ItemHeading item={item} />
                    <WaitsOn item={item} />
                  </Link>
                </li>
              ))}
            </ul>
          </Section>
        )}
      </div>
    </>
  )
}
