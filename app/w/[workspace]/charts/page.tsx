import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { Hydrated, load } from '@/app/_server/load'
import { Charts } from '@/components/charts/charts'
import { periodIn } from '@/lib/engine/charts/period'

export const metadata: Metadata = { title: 'Charts' }

export default async function ChartsPage({
  params,
  searchParams,
}: {
  params: Promise<{ workspace: string }>
  searchParams: Promise<Record<string, unknown>>
}): Promise<ReactNode> {
  const { workspace } = await params
  const period = periodIn((await searchParams).period)
  return (
    <Hydrated reads={[await load('charts', { workspace, period })]}>
      <Charts />
    </Hydrated>
  )
}
