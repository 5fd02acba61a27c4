import { useState, type ReactNode } from 'react'
import { chooseRelatedPlanAction } from '@/app/w/[workspace]/plans/actions'
import { SourceLink } from '@/components/plan/editors/source-link'
import { usePlan } from '@/components/plan/plan-context'
import { useWorkspace } from '@/components/shell/use-workspace'
import { Button } from '@/components/ui/button'
import { Dialog, DialogActions } from '@/components/ui/dialog'
import { Field, Input } from '@/components/ui/field'
import { Link } from '@/components/ui/link'
import { Notice } from '@/components/ui/notice'
import { paths } from '@/lib/client/paths'
import { useAction } from '@/lib/client/use-action'
import { RELATED_ACTIONS, type RelatedAction, type RelatedPlan } from '@/lib/engine/discover/related-plan'
import { whyNotResume } from '@/lib/engine/discover/related-reports'
import { roleAllows } from '@/lib/engine/roles'

export type RelatedStep = RelatedAction | 'review'

const CHOICES: Record<RelatedAction, { name: string; confirm: string; effect: string }> = {
  resume: {
    name: 'Resume',
    confirm: 'Resume it here',
    effect:
      'That plan’s work replaces what is drafted here, and it is marked as superseded. This Scope’s wording and criteria are kept beside its own.',
  },
  archive: {
    name: 'Archive',
    confirm: 'Archive it',
    effect: 'That plan is marked as archived, and this Scope keeps a reference to it.',
  },
  'create-new': {
    name: 'Create new',
    confirm: 'Archive it and start clean',
    effect: 'That plan is marked as archived, and this one takes nothing from it.',
  },
  delete: {
    name: 'Delete',
    confirm: 'Delete it',
    effect: 'That plan is gone for good. The audit log keeps its entries.',
  },
}

interface Props {
  related: RelatedPlan
  onClose: () => void
}

function Review({ related, onStep, onClose }: Props & { onStep: (step: RelatedStep) => void }): ReactNode {
  const { plan, workspace, canEdit } = usePlan()
  const { role } = useWorkspace()
  const { key, planId, file, isPublished, title, summary, state } = related
  const isOffered = (action: RelatedAction): boolean =>
    canEdit && (action === 'delete' ? roleAllows(role, 'admin') : action !== 'resume' || whyNotResume(plan) === null)
  return (
    <Dialog title={title} description={[key, state].filter(Boolean).join(' · ')} onClose={onClose}>
      <p className="wrap-anywhere">{summary || 'It has no description.'}</p>
      <p className="flex flex-wrap items-baseline gap-x-4 gap-y-1">
        {planId && key && (
          <Link className="text-accent underline" href={paths.plan(workspace, key)}>
            Open the plan
          </Link>
        )}
        {isPublished && <SourceLink path={file} commit={plan.drafting.scope.commit} />}
      </p>
      <DialogActions>
        {RELATED_ACTIONS.filter(isOffered).map((action) => (
          <Button key={action} onClick={() => onStep(action)}>
            {CHOICES[action].name}
          </Button>
        ))}
        <Button variant="primary" onClick={onClose}>
          Keep both
        </Button>
      </DialogActions>
    </Dialog>
  )
}

function Confirm({ related, action, onClose }: Props & { action: RelatedAction }): ReactNode {
  const { plan } = usePlan()
  const choice = useAction(chooseRelatedPlanAction)
  const { confirm, effect } = CHOICES[action]
  const { file, title, isPublished } = related
  /** Null until the other plan's Scope turns out to be missing. */
  const [scopeFile, setScopeFile] = useState<string | null>(null)
  const choose = (located?: string | null): void =>
    choice.mutate(
      { planId: plan.id, file, action, scopeFile: located },
      {
        onSuccess: onClose,
        onError: ({ refusal }) => {
          if (refusal.field === 'scopeFile') setScopeFile((typed) => typed ?? '')
        },
      },
    )
  const fileChange = action === 'delete' ? 'are removed' : 'change'
  return (
    <Dialog
      title={`${action === 'create-new' ? 'Replace' : CHOICES[action].name} “${title}”?`}
      description={effect}
      onClose={onClose}
    >
      {isPublished && (
        <p className="text-muted">Its file and its row in the index {fileChange} when this plan is next published.</p>
      )}
      {scopeFile === null ? (
        choice.error && <Notice tone="bad">{choice.error.message}</Notice>
      ) : (
        <Field label="Path of its Scope" error={choice.error?.message}>
          {(control) => (
            <Input
              {...control}
              autoFocus
              className="font-mono text-xs"
              value={scopeFile}
              onChange={({ target }) => setScopeFile(target.value)}
              onKeyDown={({ key }) => {
                if (key === 'Enter') choose(scopeFile)
              }}
            />
          )}
        </Field>
      )}
      <DialogActions>
        <Button onClick={onClose}>Cancel</Button>
        {scopeFile !== null && (
          <Button disabled={choice.isPending} onClick={() => choose(null)}>
            Write a new Scope here
          </Button>
        )}
        <Button
          variant={action === 'delete' ? 'danger' : 'primary'}
          busy={choice.isPending}
          onClick={() => choose(scopeFile ?? undefined)}
        >
          {confirm}
        </Button>
      </DialogActions>
    </Dialog>
  )
}

export function RelatedDialog({
  step,
  onStep,
  ...props
}: Props & { step: RelatedStep; onStep: (step: RelatedStep) => void }): ReactNode {
  return step === 'review' ? <Review {...props} onStep={onStep} /> : <Confirm {...props} action={step} />
}
