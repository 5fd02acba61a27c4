import type { ReactNode } from 'react'
import { CommentButton } from '@/components/comments/comment-button'
import { Link } from '@/components/ui/link'
import { Section } from '@/components/ui/section'
import { Time } from '@/components/ui/time'
import { paths } from '@/lib/client/paths'
import { countOf } from '@/lib/text/wording'
import type { CommitMatch, Evidence, PlanMatch } from '@/lib/engine/gates/evidence'
import { nameOf } from '@/lib/text/paths'
import { listedOf, ROWS } from './lists'
import { shortCommit } from './wording'

function describeFiles({ files, fileCount }: CommitMatch): string {
  const names = files.map(nameOf).join(', ')
  return fileCount > files.length ? `${names} and ${countOf(fileCount - files.length, 'other')}` : names
}

function MatchComments({ id, name }: { id: string; name: string }): ReactNode {
  return (
    <div className="float-right -my-1 -mr-1.5 ml-1 flex">
      <CommentButton quiet subject={{ kind: 'match', id }} name={name} />
    </div>
  )
}

export function CommitMatches({ evidence }: { evidence: Evidence }): ReactNode {
  const { commits } = evidence
  if (commits.length === 0) return null
  return (
    <Section minor title="Past changes" hint={listedOf(evidence, 'history', commits.length)}>
      <ul className={ROWS}>
        {commits.map((commit) => (
          <li key={commit.id} className="group/subject px-3 py-2">
            <MatchComments id={shortCommit(commit.id)} name={commit.subject} />
            <p className="line-clamp-2 wrap-anywhere">{commit.subject}</p>
            <p className="flex gap-2 text-xs text-muted">
              <span className="font-mono" title={commit.id}>
                {shortCommit(commit.id)}
              </span>
              <span className="min-w-0 flex-1 truncate" title={commit.files.join('\n')}>
                {describeFiles(commit)}
              </span>
              <Time at={commit.date} className="shrink-0" />
            </p>
            <p className="truncate text-xs text-muted" title={commit.reasons.join('\n')}>
              {commit.reasons.join(' · ')}
            </p>
          </li>
        ))}
      </ul>
    </Section>
  )
}

export function PlanMatches({ plans, workspace }: { plans: PlanMatch[]; workspace: string }): ReactNode {
  if (plans.length === 0) return null
  return (
    <Section minor title="Earlier plans">
      <ul className={ROWS}>
        {plans.map(({ key, title, reasons }) => (
          <li key={key} className="group/subject px-3 py-2 wrap-anywhere">
            <MatchComments id={key} name={title} />
            <Link href={paths.plan(workspace, key)} className="hover:text-accent">
              {title}
            </Link>
            <p className="text-xs text-muted">{[key, ...reasons].join(' · ')}</p>
          </li>
        ))}
      </ul>
    </Section>
  )
}

export function WebMatches({ evidence }: { evidence: Evidence }): ReactNode {
  const { web } = evidence
  if (web.length === 0) return null
  return (
    <Section minor title="On the web" hint={listedOf(evidence, 'web', web.length)}>
      <ul className={ROWS}>
        {web.map(({ url, title, snippet }) => (
          <li key={url} className="group/subject px-3 py-2 wrap-anywhere">
            <MatchComments id={url} name={title} />
            <a href={url} target="_blank" rel="noreferrer" className="hover:text-accent">
              {title}
            </a>
            <p className="line-clamp-2 text-xs text-muted">
              {[new URL(url).host, snippet].filter(Boolean).join(' · ')}
            </p>
          </li>
        ))}
      </ul>
    </Section>
  )
}
