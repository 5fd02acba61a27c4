'use client'

import { Eye } from 'lucide-react'
import { useRouter } from 'next/navigation'
import { useState, type ReactNode } from 'react'
import { createPlanAction } from '@/app/w/[workspace]/plans/actions'
import { useHydrated } from '@/components/accounts/use-hydrated'
import { IssuePreview, useIssue } from '@/components/hosts/issue-preview'
import { MODE_NAMES } from '@/components/plan/mode-names'
import { RepositorySelect } from '@/components/repositories/repository-select'
import { useWorkspace } from '@/components/shell/use-workspace'
import { TargetChoice, useChosenTarget } from '@/components/target/target-choice'
import { Button } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'
import { Field, Select, submitOnModifiedEnter, Textarea } from '@/components/ui/field'
import { Form } from '@/components/ui/form'
import { Notice } from '@/components/ui/notice'
import { PageHeader } from '@/components/ui/page-header'
import { Segmented } from '@/components/ui/segmented'
import { newId } from '@/lib/client/new-id'
import { paths } from '@/lib/client/paths'
import { useAction } from '@/lib/client/use-action'
import { useKeptText } from '@/lib/client/use-kept-text'
import { useLoaded } from '@/lib/client/use-read'
import { pointsToTicket } from '@/lib/engine/hosts/ticket'
import { parseInput } from '@/lib/engine/parse-input'
import { suggestedPace } from '@/lib/engine/plan/pace'
import { INTERACTION_MODES, type Pace } from '@/lib/engine/plan/plan'
import { requestOrIssueSchema } from '@/lib/engine/plan/start-plan'
import { roleAllows } from '@/lib/engine/roles'
import { NoRepository } from './no-repository'

const EXAMPLES = [
  { name: 'A small change', text: 'Show the time of the last sign-in on the account page.' },
  {
    name: 'A bug',
    text: 'Search returns nothing when the query ends with a space.\n\nExpected: spaces around a query are ignored.',
  },
  {
    name: 'A feature',
    text: 'People cannot take their data elsewhere. Let them export a list as CSV.\n\n- The export holds every row that the current filter shows\n- Commas and quotes in a cell survive the round trip',
  },
]

const PACE_OPTIONS = [
  { value: 'speed', label: 'Quick' },
  { value: 'full', label: 'Full' },
  { value: 'survey', label: 'Interview' },
] as const
/** The survey is a way into the full pace. */
type Start = Pace | 'survey'
const PACE_HINTS: Record<Start, string> = {
  speed:
    'You get a quick plan: one screen from request to tasks. It grows into a full plan if the change proves risky.',
  full: 'You get a full plan: you review its Scope, Research, Design and Plan in turn.',
  survey:
    'You are asked plain questions, one at a time, that lead to a full plan. This suits a new product or a large feature.',
}

function RequestForm(): ReactNode {
  const { slug: workspace } = useWorkspace()
  const router = useRouter()
  const hydrated = useHydrated()
  const repositories = useLoaded('repositories', { workspace })
  const [request, setRequest] = useKeptText(`request:${workspace}`)
  const [ticket, setTicket] = useKeptText(`choice:${workspace}:ticket`)
  const [chosenId, setChosenId] = useKeptText(`choice:${workspace}:repository`)
  const [chosenMode, setMode] = useKeptText(`choice:${workspace}:mode`)
  const [chosenPace, setChosenPace] = useKeptText(`choice:${workspace}:pace`)
  const mode = INTERACTION_MODES.find((each) => each === chosenMode) ?? 'smart'
  const [idempotencyKey] = useState(newId)
  const repository = repositories.find(({ id }) => id === chosenId) ?? repositories[0]
  const [planTarget, setPlanTarget] = useChosenTarget('plan', repository?.id)
  const options = PACE_OPTIONS.filter(({ value }) => value !== 'speed' || repository?.allowSpeed)
  const found = useIssue(repository?.id, request)
  const suggested = suggestedPace(found.data?.issue?.request ?? request)
  const pace = options.find(({ value }) => value === (chosenPace || suggested))?.value ?? 'full'
  const survey = pace === 'survey'

  const creation = useAction(async (repositoryId: string) => {
    const result = await createPlanAction({
      repositoryId,
      idempotencyKey,
      ...planTarget,
      mode,
      pace: survey ? 'full' : chosenPace ? pace : null,
      ...(ticket && !pointsToTicket(request) && { ticket }),
      survey,
      request: parseInput(requestOrIssueSchema, request),
    })
    if (result.ok) {
      // The repository is likely to be that of the next plan too.
      for (const forget of [setRequest, setTicket, setMode, setChosenPace]) forget('')
      setPlanTarget({})
      router.push(paths.plan(workspace, result.value.key, survey ? 'interview' : undefined))
    }
    return result
  })

  if (!repository) return <NoRepository />
  return (
    <Form className="mx-auto w-full max-w-2xl space-y-5 px-4 py-10" onSubmit={() => creation.mutate(repository.id)}>
      <Field
        label="What do you want to change?"
        hint={`One sentence is enough. You can also paste ${repository.host ? 'the number or address of an issue' : 'a ticket’s text'}.`}
        error={creation.error?.message}
      >
        {(control) => (
          <Textarea
            {...control}
            autoFocus
            readOnly={!hydrated}
            className="min-h-36! p-3 text-base!"
            value={request}
            onChange={({ target }) => setRequest(target.value)}
            onKeyDown={submitOnModifiedEnter}
          />
        )}
      </Field>
      <IssuePreview
        found={found}
        request={request}
        ticket={ticket}
        onChange={(changed) => {
          setRequest(changed.request)
          setTicket(changed.ticket)
        }}
      />
      {repository.headCommit === null && (
        <Notice>{repository.name} is not indexed yet. You can start now: the draft follows once it is.</Notice>
      )}
      <div className="flex flex-wrap items-center gap-2">
        <RepositorySelect repositories={repositories} value={repository.id} onChange={setChosenId} />
        <TargetChoice repository={repository} value={planTarget} onChange={setPlanTarget} />
        <Button
          type="submit"
          variant="primary"
          className="ml-auto"
          disabled={!hydrated}
          busy={creation.isPending || creation.isSuccess}
        >
          Start the plan
        </Button>
      </div>
      <p className="mb-1.5 text-xs text-muted">{PACE_HINTS[pace]}</p>
      <details className="text-xs text-muted">
        <summary className="w-fit py-1 font-medium hover:text-ink">Plan another way</summary>
        <div className="mt-2 flex flex-wrap items-center gap-2">
          <Segmented label="Way to plan" value={pace} options={options} onChange={setChosenPace} />
          {pace !== 'speed' && (
            <Select
              aria-label="Pausing"
              value={mode}
              onChange={({ target }) => setMode(INTERACTION_MODES[target.selectedIndex] ?? mode)}
            >
              {INTERACTION_MODES.map((each) => (
                <option key={each} value={each}>
                  {MODE_NAMES[each]}
                </option>
              ))}
            </Select>
          )}
        </div>
      </details>
      {request === '' && !creation.isSuccess && (
        <section aria-label="Examples" className="space-y-2 pt-4">
          <p className="text-xs text-muted">Or start from an example, and put in your own words</p>
          <div className="grid gap-2 sm:grid-cols-3">
            {EXAMPLES.map(({ name, text }) => (
              <button
                key={name}
                type="button"
                className="flex flex-col gap-1 rounded-lg border p-3 text-left hover:bg-hover"
                onClick={() => setRequest(text)}
              >
                <span className="font-medium">{name}</span>
                <span className="line-clamp-3 text-xs text-muted">{text}</span>
              </button>
            ))}
          </div>
        </section>
      )}
    </Form>
  )
}

export function NewPlan(): ReactNode {
  const { role } = useWorkspace()
  return (
    <>
      <PageHeader title="New plan" />
      {roleAllows(role, 'member') ? (
        <RequestForm />
      ) : (
        <EmptyState icon={Eye} title="Viewers cannot start plans">
          Ask an admin to make you a member.
        </EmptyState>
      )}
    </>
  )
}
