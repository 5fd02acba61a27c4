import { QueryClient, QueryObserver } from '@tanstack/react-query'
import type { ReadInput, ReadName, ReadOutput } from '@/app/api/read/reads'
import { reportPresence } from '@/lib/client/live/report-presence'
import { plansFollowed } from '@/lib/client/live/follows'
import { holdStream, type Fetcher, type StreamEvent } from '@/lib/client/live/hold-stream'
import { keepFresh, takeAnswer } from '@/lib/client/live/keep-fresh'
import { paths } from '@/lib/client/paths'
import { readKey } from '@/lib/client/read-key'
import type { PlanChange } from '@/lib/engine/live/patch'
import type { CommandInput } from '@/lib/engine/plan/decide'
import type { Plan } from '@/lib/engine/plan/plan'
import { Refused, type Result } from '@/lib/engine/refusal'
import { callAction, FailedAnswer } from './server-action'

export interface PlanAddress {
  workspace: string
  key: string
  planId: string
}

/** Requests to one instance, as a browser that is signed in sends them. */
export function signedInAt(url: string, cookie: string): Fetcher {
  return (path, init) => {
    const headers = new Headers(init?.headers)
    headers.set('Cookie', cookie)
    headers.set('Origin', url)
    return fetch(url + path, { ...init, headers, redirect: 'error' })
  }
}

export async function fetchRead<Name extends ReadName>(
  fetcher: Fetcher,
  name: Name,
  input: ReadInput<Name>,
): Promise<ReadOutput<Name>> {
  const response = await fetcher(`/api/read/${name}?input=${encodeURIComponent(JSON.stringify(input))}`)
  if (!response.ok) throw new FailedAnswer(`The read ${name}`, response.status)
  return (await response.json()) as ReadOutput<Name>
}

export async function sendCommand(
  fetcher: Fetcher,
  { workspace, key, planId }: PlanAddress,
  command: CommandInput,
  idempotencyKey: string,
): Promise<PlanChange> {
  const input = { planId, idempotencyKey, command }
  const result = (await callAction(
    fetcher,
    paths.plan(workspace, key),
    'commandPlanAction',
    input,
  )) as Result<PlanChange>
  if (!result.ok) throw new Refused(result.refusal)
  return result.value
}

/** A plan's page without its drawing. The stream, the cache, what is fetched again and presence are the browser's own code. */
export class PlanPage {
  /** Each revision that came on screen, and when. */
  readonly shown: { plan: Plan; at: number }[] = []
  readonly heard: StreamEvent[] = []
  fetches = 0
  private readonly client = new QueryClient()
  private readonly planKey: ReturnType<typeof readKey<'plan'>>
  private readonly stops: (() => void)[] = []

  constructor(
    private readonly fetcher: Fetcher,
    readonly address: PlanAddress,
    field: string | null,
  ) {
    const { workspace, key, planId } = address
    this.planKey = readKey('plan', { workspace, key })
    this.stops.push(this.client.getQueryCache().subscribe(() => this.look()))
    this.mount('workspace', { workspace })
    this.mount('account', {})
    this.mount('inboxCount', { workspace })
    this.mount('plan', { workspace, key })
    this.mount('threads', { workspace, key })
    this.mount('collisions', { planId })

    const fresh = keepFresh(this.client)
    const tab = reportPresence(fetcher, { workspace, key }, () => field)
    const stopStream = holdStream(fetcher, { workspace, planKeys: plansFollowed(this.client, workspace) }, (event) => {
      this.heard.push(event)
      if (event.topic === 'workspace') tab.renew()
      if (event.topic !== 'lost' && event.topic !== 'revoked') fresh.receive(event)
    })
    this.stops.push(fresh.stop, tab.leave, stopStream)
  }

  get plan(): Plan | undefined {
    return this.client.getQueryData<ReadOutput<'plan'>>(this.planKey)?.plan
  }

  /** Its stream is open, and nothing is being fetched. */
  get isSettled(): boolean {
    return this.heard.some(({ topic }) => topic === 'presence') && this.client.isFetching() === 0
  }

  async send(command: CommandInput, idempotencyKey: string): Promise<PlanChange> {
    const change = await sendCommand(this.fetcher, this.address, command, idempotencyKey)
    await takeAnswer(this.client, this.planKey, change)
    return change
  }

  close(): void {
    for (const stop of this.stops) stop()
  }

  private mount<Name extends ReadName>(name: Name, input: ReadInput<Name>): void {
    const queryFn = (): Promise<unknown> => {
      this.fetches++
      return fetchRead(this.fetcher, name, input)
    }
    const observer = new QueryObserver(this.client, { queryKey: readKey(name, input), queryFn })
    this.stops.push(observer.subscribe(() => undefined))
  }

  private look(): void {
    const { plan } = this
    if (plan && plan !== this.shown.at(-1)?.plan) this.shown.push({ plan, at: performance.now() })
  }
}
