import { RefreshCw } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { ModelButton } from '@/components/llm/model-button'
import { DeliveryEditor } from '@/components/plan/editors/delivery-editor'
import { DesignEditor } from '@/components/plan/editors/design-editor'
import { ResearchEditor } from '@/components/plan/editors/research-editor'
import { ScopeEditor } from '@/components/plan/editors/scope-editor'
import { Button } from '@/components/ui/button'
import { Skeleton } from '@/components/ui/loading'
import { Markdown } from '@/components/ui/markdown'
import { Segmented } from '@/components/ui/segmented'
import { assess } from '@/lib/engine/plan/assess'
import { ARTIFACT_NAMES, type ArtifactKind } from '@/lib/engine/plan/phases'
import type { Plan } from '@/lib/engine/plan/plan'
import { artifactMarkdown } from '@/lib/formats/artifact-markdown'
import { DraftProposal } from './draft-proposal'
import { usePlan } from './plan-context'

const SHAPES = [
  { value: 'form', label: 'Form' },
  { value: 'markdown', label: 'Markdown' },
] as const

function Editor({ plan, kind }: { plan: Plan; kind: ArtifactKind }): ReactNode {
  const { scope, research, design } = plan
  if (kind === 'scope') return scope && <ScopeEditor scope={scope} />
  if (kind === 'research') return research && <ResearchEditor research={research} />
  const assessment = assess(plan)
  if (!design || !assessment) return null
  const Chosen = kind === 'design' ? DesignEditor : DeliveryEditor
  return <Chosen design={design} assessment={assessment} />
}

export function ArtifactView({ kind }: { kind: ArtifactKind }): ReactNode {
  const { plan, repository, canEdit, send } = usePlan()
  const [shape, setShape] = useState<(typeof SHAPES)[number]['value']>('form')
  const { jobId, failure, commit, from, proposal } = plan.drafting[kind]
  const exists = plan[kind] !== null
  return (
    <article aria-label={ARTIFACT_NAMES[kind]} className="space-y-7">
      <div className="flex flex-wrap items-center gap-x-3 gap-y-2">
        <h2 className="text-lg font-semibold">{ARTIFACT_NAMES[kind]}</h2>
        <p className="mr-auto text-xs text-muted">
          {commit && `Drafted from ${repository.name} at ${commit.slice(0, 7)}`}
        </p>
        {kind === 'design' && <ModelButton purpose="design" />}
        {exists && canEdit && (
          <Button
            size="sm"
            variant="ghost"
            icon={RefreshCw}
            busy={jobId !== null}
            onClick={() => void send({ type: 'draftAgain', kind })}
          >
            Draft again
          </Button>
        )}
        {exists && <Segmented label="Show as" value={shape} options={SHAPES} onChange={setShape} />}
      </div>

      {proposal && !from && canEdit && <DraftProposal draft={proposal.draft} />}
      {!exists && !failure && <Skeleton label={`Drafting the ${ARTIFACT_NAMES[kind]}`} rows={8} />}
      {exists &&
        (shape === 'form' ? (
          <Editor plan={plan} kind={kind} />
        ) : (
          <Markdown isFile text={artifactMarkdown(plan, kind)} />
        ))}
    </article>
  )
}
