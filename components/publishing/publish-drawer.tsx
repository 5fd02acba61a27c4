import { ExternalLink, GitBranch, RefreshCw } from 'lucide-react'
import type { ReactNode } from 'react'
import { toast } from 'sonner'
import { answerFolderOfferAction } from '@/app/w/[workspace]/plans/actions'
import { fetchRepositoryAction } from '@/app/w/[workspace]/settings/repositories/actions'
import { DraftPullRequest } from '@/components/hosts/draft-pull-request'
import { usePlan } from '@/components/plan/plan-context'
import { Button } from '@/components/ui/button'
import { CopyButton } from '@/components/ui/copy-button'
import { Dialog } from '@/components/ui/dialog'
import { ProgressBar, Skeleton } from '@/components/ui/loading'
import { Notice } from '@/components/ui/notice'
import { ReadFailure } from '@/components/ui/read-failure'
import { Time } from '@/components/ui/time'
import { TOAST_ON_ERROR, useAction } from '@/lib/client/use-action'
import { useRead } from '@/lib/client/use-read'
import { lastGateSettled } from '@/lib/engine/gates/standing'
import { branchOf, type Publishing, type PublishStep } from '@/lib/engine/publishing/publishing'
import { targetBranchOf } from '@/lib/engine/target/target'
import { countOf } from '@/lib/text/wording'
import { IncomingEdits } from './incoming-edits'
import { usePublishing } from './use-publishing'

function FolderOffer(): ReactNode {
  const { repositoryId, repository, isMember } = usePlan()
  const offer = useRead('folderOffer', { repositoryId }, { enabled: isMember }).data
  const answering = useAction(answerFolderOfferAction)
  if (!offer?.isOpen) return null
  const answer = (accepted: boolean): void => answering.mutate({ repositoryId, accepted }, TOAST_ON_ERROR)
  const actions = (
    <>
      <Button size="sm" disabled={answering.isPending} onClick={() => answer(true)}>
        Add them
      </Button>
      <Button size="sm" variant="ghost" disabled={answering.isPending} onClick={() => answer(false)}>
        No thanks
      </Button>
    </>
  )
  return (
    <Notice actions={actions}>
      {repository.name} has no plans index. The next publish can add docs/plans, docs/tasks and docs/learn with their
      indexes, for agents to find.
    </Notice>
  )
}

const SHOWN_PATHS = 40

const STEPS: Record<PublishStep, [words: string, share: number]> = {
  waiting: ['Waiting for its turn', 0.05],
  fetching: ['Fetching the repository', 0.3],
  writing: ['Writing the commit', 0.6],
  pushing: ['Pushing the branch', 0.85],
}

function Branch(): ReactNode {
  const { plan } = usePlan()
  const url = usePublishing().query.data?.branchUrl
  const { last } = plan.publishing
  const branch = branchOf(plan)
  return (
    <div className="flex items-start gap-2.5 rounded-lg border px-3 py-2.5">
      <GitBranch aria-hidden className="mt-0.5 size-4 shrink-0 text-muted" />
      <div className="min-w-0 flex-1 space-y-0.5">
        <p className="font-mono text-xs leading-5 font-medium wrap-anywhere">
          {last && url ? (
            <a
              href={url}
              target="_blank"
              rel="noreferrer"
              className="inline-flex items-center gap-1 text-accent hover:underline"
            >
              {branch}
              <ExternalLink aria-hidden className="size-3" />
            </a>
          ) : (
            branch
          )}
        </p>
        <p role="status" className="text-muted">
          {last ? (
            <>
              Published at <span className="font-mono text-xs">{last.commit.slice(0, 7)}</span> by {last.by},{' '}
              <Time at={last.at} />
            </>
          ) : (
            'Not published yet'
          )}
        </p>
      </div>
      {last && (
        <CopyButton size="sm" variant="ghost" text={branch}>
          Copy name
        </CopyButton>
      )}
    </div>
  )
}

function Progress({ job }: { job: NonNullable<Publishing['job']> }): ReactNode {
  const { isMember, send } = usePlan()
  const [words, share] = STEPS[job.step]
  return (
    <div className="flex items-center gap-4">
      <div className="flex-1 space-y-1.5">
        <p role="status">{job.isRetry ? `${words}, once more…` : `${words}…`}</p>
        <ProgressBar label="Publishing" share={share} />
      </div>
      {isMember && <Button onClick={() => void send({ type: 'cancelPublish' })}>Cancel</Button>}
    </div>
  )
}

function Actions(): ReactNode {
  const { plan, repositoryId, repository, send } = usePlan()
  const { conflicts, hasChanges } = usePublishing()
  const fetching = useAction(fetchRepositoryAction)
  const { last, failure } = plan.publishing
  const fetchNow = (): void =>
    fetching.mutate(
      { repositoryId },
      {
        onSuccess: () => toast(`Fetching ${repository.name}. Ticks and edits will show here.`),
        ...TOAST_ON_ERROR,
      },
    )
  return (
    <div className="flex flex-wrap items-center gap-2">
      <Button
        variant={hasChanges || failure !== null ? 'primary' : 'secondary'}
        disabled={conflicts > 0}
        onClick={() => void send({ type: 'publish' })}
      >
        {!last ? 'Publish' : hasChanges ? 'Publish the changes' : 'Publish again'}
      </Button>
      {last && (
        <Button variant="ghost" icon={RefreshCw} busy={fetching.isPending} onClick={fetchNow}>
          Fetch now
        </Button>
      )}
      {conflicts > 0 && <p className="text-muted">Settle {countOf(conflicts, 'conflict')} first.</p>}
    </div>
  )
}

function Unpublished(): ReactNode {
  const { plan } = usePlan()
  const { query, hasChanges } = usePublishing()
  if (query.error) return <ReadFailure error={query.error} onRetry={query.refetch} />
  if (!query.data) return <Skeleton label="Loading the files" />
  if (!hasChanges) return <p className="text-muted">The branch has everything that the board has.</p>
  const { unpublished, indexesChanged } = query.data
  const title = plan.publishing.last ? 'Not published yet' : 'Files'
  return (
    <section aria-label={title} className="space-y-1.5">
      <h3 className="font-medium">{title}</h3>
      <ul className="space-y-1 text-xs text-muted">
        {unpublished.slice(0, SHOWN_PATHS).map((path) => (
          <li key={path} className="font-mono wrap-anywhere">
            {path}
          </li>
        ))}
        {unpublished.length > SHOWN_PATHS && <li>and {countOf(unpublished.length - SHOWN_PATHS, 'more file')}</li>}
        {indexesChanged && plan.delivery && <li>Its entries in the indexes</li>}
      </ul>
    </section>
  )
}

export function PublishDrawer(): ReactNode {
  const { plan, repository, isMember } = usePlan()
  const { conflicts, hasChanges, show } = usePublishing()
  const { job, last, failure } = plan.publishing
  return (
    <Dialog
      shape="drawer"
      title="Publish"
      description={`One commit on the plan’s own branch of ${repository.name}, built on ${targetBranchOf(plan, repository)}. A task that someone ticks in the files, on either branch, is ticked here too.`}
      onClose={() => show(false)}
    >
      <Branch />
      {failure !== null && conflicts === 0 && (
        <Notice tone="bad" title="The last publish did not go through">
          {failure} Nothing is lost.
        </Notice>
      )}
      {last?.warnings.map((warning) => (
        <Notice key={warning} tone="warn">
          {warning}
        </Notice>
      ))}
      {hasChanges && !lastGateSettled(plan) && (
        <p className="text-muted">This plan has not passed its Final check, and its files will say so.</p>
      )}
      {!last && <FolderOffer />}
      {job ? <Progress job={job} /> : isMember && <Actions />}
      <DraftPullRequest disabled={conflicts > 0} />
      <IncomingEdits />
      <Unpublished />
    </Dialog>
  )
}
