import { Folder, GitBranch } from 'lucide-react'
import type { ReactNode } from 'react'
import { foldersInWords } from '@/lib/engine/target/target'

export function TargetLabel({ branch, folders = [] }: { branch: string; folders?: string[] }): ReactNode {
  const [first, ...others] = folders
  return (
    <span
      title={`On ${branch}${first === undefined ? ', in any folder' : `, in ${foldersInWords(folders)}`}`}
      className="flex min-w-0 items-center gap-1 text-xs font-normal"
    >
      <GitBranch aria-hidden className="size-3.5 shrink-0" />
      <span className="truncate">{branch}</span>
      {first !== undefined && (
        <>
          <Folder aria-hidden className="ml-1.5 size-3.5 shrink-0" />
          <span className="truncate">{first}/</span>
          {others.length > 0 && <span>+{others.length}</span>}
        </>
      )}
    </span>
  )
}
