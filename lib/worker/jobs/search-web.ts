import type { Searched } from '@/lib/engine/research/search-commands'
import type { Database } from '@/lib/server/core/database/client'
import { environment } from '@/lib/server/core/environment'
import type { JobNamed } from '@/lib/server/core/jobs'
import { loadPlan } from '@/lib/server/plans/load-plan'
import { reportToPlan } from '@/lib/server/plans/change-plan'
import { webProviderOf, webSearch } from '@/lib/server/providers/web-search'

async function outcomeOf(query: string): Promise<Searched['outcome']> {
  const provider = webProviderOf(environment())
  if (!provider) return { failure: 'No search provider is set. Open the search in a new tab instead.' }
  try {
    return { results: await webSearch(provider)(query) }
  } catch (error) {
    // A provider words its failures for a gate's check.
    const message = error instanceof Error ? error.message : String(error)
    return { failure: message.replace('Run the check', 'Search').replace('run the check', 'search') }
  }
}

/** Puts one of the Research's queries to the search provider, unless a newer one has taken its place. */
export async function searchWeb(db: Database, { planId, searchId }: JobNamed<'search-web'>): Promise<void> {
  const search = (await loadPlan(db, planId))?.plan.research?.searches?.find(({ id }) => id === searchId)
  if (!search || search.results || search.failure) return
  await reportToPlan(db, planId, { type: 'searched', searchId, outcome: await outcomeOf(search.query) })
}
