import { X } from 'lucide-react'
import type { ReactNode } from 'react'
import { CommentedSection } from '@/components/comments/commented-section'
import { LineList } from '@/components/plan/fields/line-lists'
import { MarkdownSection } from '@/components/plan/fields/text-section'
import { usePlan } from '@/components/plan/plan-context'
import { ExternalResearch } from '@/components/plan/research/external-research'
import { SavedLearnings } from '@/components/plan/research/saved-learnings'
import { IconButton } from '@/components/ui/button'
import { CodeLines } from '@/components/ui/code-lines'
import { ConfidenceBadge } from '@/components/ui/confidence-badge'
import { Markdown } from '@/components/ui/markdown'
import type { Pattern, Research } from '@/lib/engine/artifacts/research'
import { KeyTerms, Stack } from './research-chips'
import { RiskAreas } from './risk-areas'
import { SourceLink } from './source-link'

function PatternCard({ pattern: { id, summary, citation } }: { pattern: Pattern }): ReactNode {
  const { canEdit, send } = usePlan()
  const { path, commit, startLine, endLine, lines } = citation
  return (
    <li className="overflow-hidden rounded-lg border">
      <div className="flex items-start gap-2 px-3 py-2">
        <div className="min-w-0 flex-1">
          <SourceLink path={path} commit={commit} lines={[startLine, endLine]} />
          <Markdown text={summary} />
        </div>
        {canEdit && (
          <IconButton
            label={`Dismiss the pattern in ${path}`}
            icon={X}
            onClick={() => void send({ type: 'dismissPattern', patternId: id })}
          />
        )}
      </div>
      <CodeLines path={path} lines={lines} startLine={startLine} className="border-t" />
    </li>
  )
}

export function ResearchEditor({ research }: { research: Research }): ReactNode {
  return (
    <>
      <MarkdownSection
        field="research.summary"
        title="Findings"
        placeholder="What the repository says about this change"
      />
      <RiskAreas research={research} />
      <CommentedSection
        id="research.patterns"
        title="Patterns"
        hint="Code that already does something like this"
        actions={<ConfidenceBadge confidence={research.patternConfidence} />}
      >
        {research.patterns.length === 0 && (
          <p className="text-muted">No code in the repository does anything like this.</p>
        )}
        <ul className="space-y-3">
          {research.patterns.map((pattern) => (
            <PatternCard key={pattern.id} pattern={pattern} />
          ))}
        </ul>
      </CommentedSection>
      <CommentedSection id="research.keyTerms" title="Key terms" hint="The Research check looks for these in the code">
        <KeyTerms />
      </CommentedSection>
      <CommentedSection id="research.stack" title="Stack">
        <Stack />
      </CommentedSection>
      <CommentedSection id="research.constraints" title="Constraints">
        <LineList field="research.constraints" noun="constraint" placeholder="Something that the change must respect" />
      </CommentedSection>
      <ExternalResearch research={research} />
      <MarkdownSection
        field="research.externalFindings"
        title="External findings"
        placeholder="Paste what you found elsewhere, with its links"
      />
      <SavedLearnings findings={research.externalFindings} />
    </>
  )
}
