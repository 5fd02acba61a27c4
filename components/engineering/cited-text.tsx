import type { ReactNode } from 'react'
import { SourceLink } from '@/components/plan/editors/source-link'
import type { Citation } from '@/lib/engine/artifacts/citation'
import { placeOf } from '@/lib/engine/engineering/facts'

export function CitationLink({ citation: { path, commit, startLine, endLine } }: { citation: Citation }): ReactNode {
  return (
    <span className="[&>a]:underline">
      <SourceLink path={path} commit={commit} lines={[startLine, endLine]} />
    </span>
  )
}

/** Plain text whose cited places open in the file viewer, and whose other paths are set as code. */
export function CitedText({ text, citations }: { text: string; citations: Citation[] }): ReactNode {
  return text.split(/(`[^`\n]+`(?:, line \d+)?)/).map((part, index) => {
    if (index % 2 === 0) return part
    const citation = citations.find((each) => placeOf(each) === part)
    if (citation) return <CitationLink key={index} citation={citation} />
    return (
      <code key={index} className="font-mono text-xs">
        {part.replaceAll('`', '')}
      </code>
    )
  })
}
