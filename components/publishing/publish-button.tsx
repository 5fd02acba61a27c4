import { Check, GitBranch, LoaderCircle } from 'lucide-react'
import type { ReactNode } from 'react'
import { usePlan } from '@/components/plan/plan-context'
import { usePaletteCommands } from '@/components/shell/palette-commands'
import { Button } from '@/components/ui/button'
import { PublishDrawer } from './publish-drawer'
import { usePublishing } from './use-publishing'

export function PublishButton(): ReactNode {
  const { plan, isMember } = usePlan()
  const { query, isOpen, hasChanges, show } = usePublishing()
  const { job, last } = plan.publishing
  const open = (): void => show(true)
  usePaletteCommands(() => (isMember ? [{ id: 'publish', label: 'Publish to a branch…', run: open }] : []))
  if (!isMember && !last) return null
  const isCurrent = last !== null && !hasChanges
  const Icon = job ? LoaderCircle : isCurrent && query.data ? Check : GitBranch
  const label = job ? 'Publishing…' : isCurrent ? 'Published' : last ? 'Unpublished changes' : 'Publish'
  return (
    <>
      <Button size="sm" aria-haspopup="dialog" onClick={open}>
        <Icon aria-hidden className={job ? 'size-3.5 animate-spin' : 'size-3.5'} />
        <span className="sr-only sm:not-sr-only">{label}</span>
      </Button>
      {isOpen && <PublishDrawer />}
    </>
  )
}
