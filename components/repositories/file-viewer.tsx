'use client'

import {
  ArrowLeft,
  Binary,
  CircleAlert,
  File,
  FileQuestion,
  FileSymlink,
  FileWarning,
  FolderGit2,
  GitCommitHorizontal,
  Lock,
} from 'lucide-react'
import { useRouter } from 'next/navigation'
import type { ReactNode } from 'react'
import type { ReadOutput } from '@/app/api/read/reads'
import { useWorkspace } from '@/components/shell/use-workspace'
import { Badge } from '@/components/ui/badge'
import { Button, ButtonLink } from '@/components/ui/button'
import { CopyButton } from '@/components/ui/copy-button'
import { EmptyState } from '@/components/ui/empty-state'
import { Skeleton } from '@/components/ui/loading'
import { PageHeader } from '@/components/ui/page-header'
import { paths } from '@/lib/client/paths'
import { useRead } from '@/lib/client/use-read'
import { FileLines } from './file-lines'
import type { Repository } from './repository'

interface Place {
  path: string
  cited?: [number, number]
}

function formatSize(bytes: number): string {
  if (bytes < 1024) return `${bytes} bytes`
  return bytes < 1024 ** 2 ? `${Math.round(bytes / 1024)} kB` : `${(bytes / 1024 ** 2).toFixed(1)} MB`
}

function Content({ file, path, cited }: Place & { file: ReadOutput<'file'> }): ReactNode {
  switch (file.kind) {
    case 'text':
      if (file.lines.length === 0) return <EmptyState icon={File} title="This file is empty" />
      return <FileLines key={`${path}:${cited?.[0] ?? ''}`} path={path} lines={file.lines} cited={cited} />
    case 'binary':
      return (
        <EmptyState icon={Binary} title="This is a binary file">
          It is {formatSize(file.size)}, and has no lines to show. A plan can still name it.
        </EmptyState>
      )
    case 'huge':
      return (
        <EmptyState icon={FileWarning} title="This file is too large to show">
          It is {formatSize(file.size)}, and files over 1 MB are neither shown nor searched. Open it in your own clone.
        </EmptyState>
      )
    case 'lfs':
      return (
        <EmptyState icon={Binary} title="This file is kept in Git LFS">
          It is {formatSize(file.size)}, and the repository holds only a pointer to it. Open it in your own clone.
        </EmptyState>
      )
    case 'symlink':
      return (
        <EmptyState icon={FileSymlink} title="This is a symbolic link">
          It points to <code className="wrap-anywhere">{file.target}</code>. Links are neither followed nor searched.
        </EmptyState>
      )
    case 'submodule':
      return (
        <EmptyState icon={FolderGit2} title="This is a submodule">
          It stands for commit {file.target.slice(0, 7)} of another repository. Connect that one to plan changes inside
          it.
        </EmptyState>
      )
    case 'secret':
      return (
        <EmptyState icon={Lock} title="This file may hold secrets">
          Files such as keys and .env are neither shown nor searched. A plan can still name it.
        </EmptyState>
      )
    case 'unfetched':
      return (
        <EmptyState icon={FileQuestion} title="This file’s content was not fetched">
          The connected folder is a partial clone that lacks it. Connect a full clone to read it here.
        </EmptyState>
      )
    case 'missing':
      return (
        <EmptyState icon={FileQuestion} title="There is no such file at this commit">
          It may be one that a plan has yet to create, or it may have been moved or deleted.
        </EmptyState>
      )
    case 'missing-commit':
      return (
        <EmptyState icon={GitCommitHorizontal} title="This commit is not in the repository">
          A force-push may have removed it, or it has not been fetched yet.
        </EmptyState>
      )
  }
}

export function FileViewer({
  repository,
  commit,
  path,
  cited,
  branch,
}: Place & { repository: Repository; commit: string; branch?: string }): ReactNode {
  const { slug } = useWorkspace()
  const { id: repositoryId, name } = repository
  const head = useRead('branchHead', { repositoryId, branch }).data
  const file = useRead('file', { repositoryId, commit, path, branch }, { staleTime: 'static' })
  const router = useRouter()
  // A file opened in a tab of its own has nothing behind it.
  const goBack = (): void => (history.length > 1 ? router.back() : router.push(paths.board(slug)))
  const fileNameAt = path.lastIndexOf('/') + 1
  return (
    <div className="flex flex-1 shrink-0 flex-col">
      <PageHeader
        title={
          <span className="wrap-anywhere">
            <span className="font-normal text-muted">
              {name} / {path.slice(0, fileNameAt)}
            </span>
            {path.slice(fileNameAt)}
          </span>
        }
      >
        <Button size="sm" icon={ArrowLeft} onClick={goBack}>
          Back
        </Button>
        {cited && (
          <Badge tone="accent">{cited[0] === cited[1] ? `Line ${cited[0]}` : `Lines ${cited[0]}–${cited[1]}`}</Badge>
        )}
        {file.data?.kind === 'text' && file.data.encoding && <Badge>Read as {file.data.encoding}</Badge>}
        <Badge icon={GitCommitHorizontal} title={commit} className="font-mono">
          {commit.slice(0, 7)}
        </Badge>
        {head?.commit && !head.commit.startsWith(commit) && (
          <ButtonLink size="sm" href={paths.file(slug, repositoryId, { commit: head.commit, path, branch })}>
            See it on {head.branch} now
          </ButtonLink>
        )}
        <CopyButton size="sm" text={path}>
          Copy path
        </CopyButton>
      </PageHeader>
      {file.isPending && (
        <div className="p-4">
          <Skeleton label="Loading the file" rows={12} />
        </div>
      )}
      {file.error && (
        <EmptyState
          icon={CircleAlert}
          title="The file could not be read"
          action={<Button onClick={() => void file.refetch()}>Try again</Button>}
        >
          {file.error.message}
        </EmptyState>
      )}
      {file.data && <Content file={file.data} path={path} cited={cited} />}
    </div>
  )
}
