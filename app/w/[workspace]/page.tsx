import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { Hydrated, load } from '@/app/_server/load'
import { Board } from '@/components/board/board'
import { boardQuery } from '@/components/board/board-query'

export const metadata: Metadata = { title: 'Board' }

export default async function BoardPage({
  params,
  searchParams,
}: {
  params: Promise<{ workspace: string }>
  searchParams: Promise<Record<string, unknown>>
}): Promise<ReactNode> {
  const { workspace } = await params
  const query = boardQuery(workspace, await searchParams)
  return (
    <Hydrated
      reads={await Promise.all([
        load('board', query),
        load('repositories', { workspace }),
        load('members', { workspace }),
      ])}
    >
      <Board />
    </Hydrated>
  )
}
