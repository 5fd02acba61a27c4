import { RefreshCw } from 'lucide-react'
import dynamic from 'next/dynamic'
import { parseAsStringLiteral, useQueryState } from 'nuqs'
import type { ReactNode } from 'react'
import { ModelButton } from '@/components/llm/model-button'
import { DeliveryEditor } from '@/components/plan/editors/delivery-editor'
import { DesignEditor } from '@/components/plan/editors/design-editor'
import { designTextKey } from '@/components/plan/editors/markdown/design-text-key'
import { ResearchEditor } from '@/components/plan/editors/research-editor'
import { ScopeEditor } from '@/components/plan/editors/scope-editor'
import { UndoButtons } from '@/components/plan/editors/undo-buttons'
import { Button } from '@/components/ui/button'
import { Skeleton } from '@/components/ui/loading'
import { Markdown } from '@/components/ui/markdown'
import { Notice } from '@/components/ui/notice'
import { Segmented } from '@/components/ui/segmented'
import { useIsSending, useKeptText } from '@/lib/client/use-kept-text'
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
const SHAPE = parseAsStringLiteral(SHAPES.map(({ value }) => value)).withDefault('form')

// The editor is large, and most visits never open it.
const DesignMarkdown = dynamic(
  async () => (await import('@/components/plan/editors/markdown/design-markdown')).DesignMarkdown,
  { ssr: false, loading: () => <Skeleton label="Opening the editor" rows={8} /> },
)

function UnsavedMarkdown({ onOpen }: { onOpen: () => void }): ReactNode {
  const key = designTextKey(usePlan().plan)
  const [text] = useKeptText(key)
  if (useIsSending(key) || text === '') return null
  const open = (
    <Button size="sm" onClick={onOpen}>
      Open the Markdown
    </Button>
  )
  return <Notice tone="warn" title="You have changes in the Markdown that are not saved." actions={open} />
}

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
  const [shape, setShape] = useQueryState('as', SHAPE)
  const isEditable = kind === 'design' && canEdit
  const { jobId, failure, commit, from, proposal } = plan.drafting[kind]
  const exists = plan[kind] !== null
  return (
    <article aria-label={ARTIFACT_NAMES[kind]} className="space-y-7">
      <div className="flex flex-wrap items-center gap-x-3 gap-y-2">
        <h2 className="text-lg font-semibold">{ARTIFACT_NAMES[kind]}</h2>
        <p className="mr-auto text-xs text-muted">
          {commit && `Drafted from ${repository.name} at ${commit.slice(0, 7)}`}
        </p>
        <UndoButtons />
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
        {exists && (
          <Segmented label="Show as" value={shape} options={SHAPES} onChange={(chosen) => void setShape(chosen)} />
        )}
      </div>

      {proposal && !from && canEdit && <DraftProposal draft={proposal.draft} />}
      {!exists && !failure && <Skeleton label={`Drafting the ${ARTIFACT_NAMES[kind]}`} rows={8} />}
      {isEditable && shape === 'form' && <UnsavedMarkdown onOpen={() => void setShape('markdown')} />}
      {exists && shape === 'form' && <Editor plan={plan} kind={kind} />}
      {exists &&
        shape === 'markdown' &&
        (isEditable ? <DesignMarkdown /> : <Markdown isFile text={artifactMarkdown(plan, kind)} />)}
    </article>
  )
}
