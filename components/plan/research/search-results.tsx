import { BookmarkPlus, Check, Plus } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { useField } from '@/components/plan/fields/use-field'
import { Button } from '@/components/ui/button'
import { Spinner } from '@/components/ui/loading'
import { Notice } from '@/components/ui/notice'
import type { RiskArea, Search } from '@/lib/engine/artifacts/research'
import type { WebMatch } from '@/lib/engine/gates/evidence'
import { inline } from '@/lib/formats/markdown/escape'
import { LearningDialog } from './learning-dialog'

function Result({ match: { url, title, snippet }, area }: { match: WebMatch; area: RiskArea }): ReactNode {
  const findings = useField<string>('research.externalFindings')
  const [saving, setSaving] = useState(false)
  const reference = `[${inline(title).replace(/[[\]]/g, '\\$&')}](<${new URL(url).href}>)`
  const isKept = findings.value.includes(reference)
  const finding = snippet ? `${reference}: ${inline(snippet)}` : reference
  return (
    <li className="space-y-0.5 px-3 py-2 wrap-anywhere">
      <p>
        <a className="font-medium hover:underline" href={url} target="_blank" rel="noreferrer">
          {title}
        </a>{' '}
        <span className="text-xs text-muted">{new URL(url).host}</span>
      </p>
      <p className="text-muted">{snippet}</p>
      {!findings.readOnly && (
        <div className="-ml-2 flex flex-wrap">
          <Button
            size="sm"
            variant="ghost"
            icon={isKept ? Check : Plus}
            disabled={isKept}
            onClick={() => findings.choose(`${findings.value.trimEnd()}\n\n${finding}`.trimStart())}
          >
            {isKept ? 'In the findings' : 'Add to findings'}
          </Button>
          <Button size="sm" variant="ghost" icon={BookmarkPlus} onClick={() => setSaving(true)}>
            Save as a learning
          </Button>
        </div>
      )}
      {saving && (
        <LearningDialog
          finding={{ title, summary: snippet, source: url, domain: area.area, tags: [area.topic] }}
          onClose={() => setSaving(false)}
        />
      )}
    </li>
  )
}

export function SearchResults({
  search: { query, results, failure },
  area,
}: {
  search: Search
  area: RiskArea
}): ReactNode {
  if (failure) return <Notice tone="warn">{failure}</Notice>
  if (!results?.length) {
    return (
      <p role="status" className="flex items-center gap-2 text-muted">
        {!results && <Spinner />}
        {results ? `Nothing was found for “${query}”. Try a broader search.` : `Searching for “${query}”…`}
      </p>
    )
  }
  return (
    <ul aria-label={`Results for ${query}`} className="divide-y rounded-lg border">
      {results.map((match) => (
        <Result key={match.url} match={match} area={area} />
      ))}
    </ul>
  )
}
