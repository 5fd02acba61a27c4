import { Archive, Ellipsis, FilePlus2, Trash2 } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { usePlan } from '@/components/plan/plan-context'
import { useWorkspace } from '@/components/shell/use-workspace'
import { Button, IconButton } from '@/components/ui/button'
import { Menu, MenuItem } from '@/components/ui/menu'
import { Section } from '@/components/ui/section'
import { choiceInWords, type RelatedPlan } from '@/lib/engine/discover/related-plan'
import { undecidedPlans, whyNotResume } from '@/lib/engine/discover/related-reports'
import { roleAllows } from '@/lib/engine/roles'
import { RelatedDialog, type RelatedStep } from './related-dialog'

function Row({ related, open }: { related: RelatedPlan; open: (step: RelatedStep) => void }): ReactNode {
  const { plan, canEdit } = usePlan()
  const { role } = useWorkspace()
  const { key, title, state, reason } = related
  return (
    <li className="flex flex-wrap items-center gap-x-3 gap-y-1 px-3 py-2">
      <div className="min-w-48 flex-1">
        <p className="font-medium wrap-anywhere">{title}</p>
        <p className="text-xs text-muted">{[key, state, reason].filter(Boolean).join(' · ')}</p>
      </div>
      <div className="flex items-center gap-1">
        <Button size="sm" variant="ghost" onClick={() => open('review')}>
          Review
        </Button>
        {canEdit && whyNotResume(plan) === null && (
          <Button size="sm" onClick={() => open('resume')}>
            Resume…
          </Button>
        )}
        {canEdit && (
          <Menu trigger={<IconButton label={`More choices for ${key ?? title}`} icon={Ellipsis} />}>
            <MenuItem icon={Archive} onSelect={() => open('archive')}>
              Archive…
            </MenuItem>
            <MenuItem icon={FilePlus2} onSelect={() => open('create-new')}>
              Create new…
            </MenuItem>
            {roleAllows(role, 'admin') && (
              <MenuItem icon={Trash2} onSelect={() => open('delete')}>
                Delete…
              </MenuItem>
            )}
          </Menu>
        )}
      </div>
    </li>
  )
}

export function RelatedPlans(): ReactNode {
  const { plan } = usePlan()
  const [opened, setOpened] = useState<{ related: RelatedPlan; step: RelatedStep } | null>(null)
  const undecided = undecidedPlans(plan)
  if (undecided.length === 0 && plan.relatedChoices.length === 0) return null
  return (
    <Section title="Related plans" hint={undecided.length > 0 && 'Both are kept unless you choose otherwise'}>
      <ul className="divide-y rounded-lg border">
        {undecided.map((related) => (
          <Row key={related.file} related={related} open={(step) => setOpened({ related, step })} />
        ))}
        {plan.relatedChoices.map((choice) => (
          <li key={choice.file} className="px-3 py-2 wrap-anywhere text-muted">
            <span className="font-medium text-ink">{choice.by}</span> {choiceInWords(choice)}.
          </li>
        ))}
      </ul>
      {opened && (
        <RelatedDialog
          key={opened.step}
          {...opened}
          onStep={(step) => setOpened({ ...opened, step })}
          onClose={() => setOpened(null)}
        />
      )}
    </Section>
  )
}
