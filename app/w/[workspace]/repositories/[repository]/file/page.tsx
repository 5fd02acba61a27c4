import type { Metadata } from 'next'
import { notFound } from 'next/navigation'
import type { ReactNode } from 'react'
import { load } from '@/app/_server/load'
import { FileViewer } from '@/components/repositories/file-viewer'

interface Props {
  params: Promise<{ workspace: string; repository: string }>
  searchParams: Promise<Record<string, string | string[] | undefined>>
}

function citedLines(text: unknown): [number, number] | undefined {
  const [, first, last = first] = /^(\d+)(?:-(\d+))?$/.exec(String(text)) ?? []
  return first === undefined ? undefined : [Number(first), Number(last)]
}

export async function generateMetadata({ searchParams }: Props): Promise<Metadata> {
  const { path } = await searchParams
  return { title: typeof path === 'string' ? path : 'File' }
}

export default async function FilePage({ params, searchParams }: Props): Promise<ReactNode> {
  const [{ workspace, repository: repositoryId }, { commit, path, lines, branch }] = await Promise.all([
    params,
    searchParams,
  ])
  const repository = (await load('repositories', { workspace })).data.find(({ id }) => id === repositoryId)
  if (!repository || typeof commit !== 'string' || typeof path !== 'string') notFound()
  return (
    <FileViewer
      repository={repository}
      commit={commit}
      path={path}
      branch={typeof branch === 'string' && branch !== '' ? branch : undefined}
      cited={citedLines(lines)}
    />
  )
}
