'use client'

import { ChevronDown, ChevronRight } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { CommentButton } from '@/components/comments/comment-button'
import { IconButton } from '@/components/ui/button'
import { CodeLines } from '@/components/ui/code-lines'
import { Section } from '@/components/ui/section'
import { MATCH_GROUPS, type Evidence, type Excerpt, type FileMatch, type MatchGroup } from '@/lib/engine/gates/evidence'
import { FileLink } from './file-link'
import { listedOf, ROWS } from './lists'

const GROUP_NAMES: Record<MatchGroup, string> = {
  source: 'Source',
  test: 'Tests',
  docs: 'Docs',
  config: 'Configuration',
}
const OPEN_AT_FIRST = 3

/** Lines from deep inside a class would otherwise start off the edge of a side panel. */
function outdented({ startLine, lines, highlights }: Excerpt): Omit<Excerpt, 'definition'> {
  const indents = lines.map((line) => line.search(/\S/)).filter((indent) => indent >= 0)
  const cut = indents.length > 0 ? Math.min(...indents) : 0
  return {
    startLine,
    lines: lines.map((line) => line.slice(cut)),
    highlights: highlights.map(({ line, from, to }) => ({ line, from: from - cut, to: to - cut })),
  }
}

function Match({ match, startsOpen }: { match: FileMatch; startsOpen: boolean }): ReactNode {
  const [open, setOpen] = useState(startsOpen)
  const { path, reasons, excerpt } = match
  return (
    <li>
      <div className="group/subject flex items-start gap-1 py-1.5 pr-1.5 pl-3">
        <div className="flex min-w-0 flex-1 flex-col items-start">
          <FileLink
            path={path}
            lines={excerpt ? [excerpt.startLine, excerpt.startLine + excerpt.lines.length - 1] : undefined}
          />
          <p className="line-clamp-2 text-xs wrap-anywhere text-muted" title={reasons.join('\n')}>
            {reasons.join(' · ')}
          </p>
        </div>
        <CommentButton quiet subject={{ kind: 'match', id: path }} name={path} />
        {excerpt && (
          <IconButton
            label={`Matching lines of ${path}`}
            aria-expanded={open}
            icon={open ? ChevronDown : ChevronRight}
            onClick={() => setOpen(!open)}
          />
        )}
      </div>
      {excerpt && open && <CodeLines path={path} {...outdented(excerpt)} className="border-t" />}
    </li>
  )
}

export function FileMatches({ evidence }: { evidence: Evidence }): ReactNode {
  const { files } = evidence
  if (files.length === 0) return null
  const grouped = MATCH_GROUPS.map((group) => ({ group, matches: files.filter((file) => file.group === group) }))
  const first = grouped.flatMap(({ matches }) => matches).slice(0, OPEN_AT_FIRST)
  return (
    <Section minor title="Matching files" hint={listedOf(evidence, 'repo', files.length)}>
      {grouped
        .filter(({ matches }) => matches.length > 0)
        .map(({ group, matches }) => (
          <div key={group} className="space-y-1">
            <h3 className="text-xs text-muted">{GROUP_NAMES[group]}</h3>
            <ul className={ROWS}>
              {matches.map((match) => (
                <Match key={match.path} match={match} startsOpen={first.includes(match)} />
              ))}
            </ul>
          </div>
        ))}
    </Section>
  )
}

export function ClosestFiles({ files }: { files: FileMatch[] }): ReactNode {
  if (files.length === 0) return null
  return (
    <Section minor title="Closest files" hint="Not close enough to count">
      <ul className={ROWS}>
        {files.map((match) => (
          <Match key={match.path} match={match} startsOpen={false} />
        ))}
      </ul>
    </Section>
  )
}
