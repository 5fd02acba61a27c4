import { Flag } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { SourceLink } from '@/components/plan/editors/source-link'
import { usePlan } from '@/components/plan/plan-context'
import { Badge } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import { Field, Select } from '@/components/ui/field'
import { Notice } from '@/components/ui/notice'
import { ReasonDialog } from '@/components/ui/reason-dialog'
import { Section } from '@/components/ui/section'
import type { Requirement, RequirementConflict, Scope } from '@/lib/engine/artifacts/scope'
import { openConflicts } from '@/lib/engine/discover/scope-commands'
import { Found } from './found'

function FlagDialog({ requirements, onClose }: { requirements: Requirement[]; onClose: () => void }): ReactNode {
  const { send } = usePlan()
  const [one, setOne] = useState(requirements[0]?.path ?? '')
  const [other, setOther] = useState(requirements[1]?.path ?? '')
  const picker = (label: string, value: string, choose: (path: string) => void): ReactNode => (
    <Field label={label}>
      {(control) => (
        <Select {...control} className="w-full" value={value} onChange={(event) => choose(event.target.value)}>
          {requirements.map(({ path, title }) => (
            <option key={path} value={path}>
              {title} ({path})
            </option>
          ))}
        </Select>
      )}
    </Field>
  )
  return (
    <ReasonDialog
      title="Flag a conflict"
      label="How do they contradict each other?"
      submitLabel="Flag the pair"
      onSubmit={(reason) => send({ type: 'flagConflict', paths: [one, other], reason }, { quiet: true })}
      onClose={onClose}
    >
      {picker('One requirement', one, setOne)}
      {picker('The other', other, setOther)}
    </ReasonDialog>
  )
}

function Conflict({ conflict, titles }: { conflict: RequirementConflict; titles: string }): ReactNode {
  const { canEdit, send } = usePlan()
  const [settling, setSettling] = useState(false)
  const { paths, reason, flaggedBy, settled } = conflict
  if (settled) {
    return (
      <Notice title={`${titles}: settled by ${settled.by}`}>
        <p>{settled.decision}</p>
      </Notice>
    )
  }
  return (
    <Notice
      tone="warn"
      title={`${titles} contradict each other`}
      actions={
        canEdit && (
          <Button size="sm" onClick={() => setSettling(true)}>
            Settle…
          </Button>
        )
      }
    >
      <p>
        {reason} {flaggedBy && <span className="text-muted">Flagged by {flaggedBy}.</span>}
      </p>
      {settling && (
        <ReasonDialog
          title="Settle the conflict"
          description={reason}
          label="Which one holds, or why do both?"
          submitLabel="Settle"
          onSubmit={(decision) => send({ type: 'settleConflict', paths, decision }, { quiet: true })}
          onClose={() => setSettling(false)}
        />
      )}
    </Notice>
  )
}

export function Conflicts({ conflicts }: { conflicts: RequirementConflict[] }): ReactNode {
  const requirements = usePlan().plan.scope?.requirements ?? []
  const titleOf = (path: string): string => `“${requirements.find((each) => each.path === path)?.title ?? path}”`
  return conflicts.map((conflict) => (
    <Conflict key={conflict.paths.join()} conflict={conflict} titles={conflict.paths.map(titleOf).join(' and ')} />
  ))
}

export function Requirements({ scope }: { scope: Scope }): ReactNode {
  const { plan, canEdit } = usePlan()
  const [flagging, setFlagging] = useState(false)
  const { requirements, conflicts = [] } = scope
  if (requirements.length === 0) return null
  const disputed = openConflicts(scope).flatMap(({ paths }) => paths)
  const flag = canEdit && requirements.length > 1 && (
    <Button size="sm" variant="ghost" icon={Flag} onClick={() => setFlagging(true)}>
      Flag a conflict
    </Button>
  )
  return (
    <Section title="Requirements found" hint="In the repository’s docs" actions={flag}>
      <Conflicts conflicts={conflicts} />
      <ul className="divide-y rounded-lg border">
        {requirements.map(({ path, title, excerpt }) => (
          <Found
            key={path}
            title={title}
            badge={disputed.includes(path) && <Badge tone="warn">In conflict</Badge>}
            source={<SourceLink path={path} commit={plan.drafting.scope.commit} />}
          >
            {excerpt}
          </Found>
        ))}
      </ul>
      {flagging && <FlagDialog requirements={requirements} onClose={() => setFlagging(false)} />}
    </Section>
  )
}
