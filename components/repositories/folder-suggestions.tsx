'use client'

import { FolderGit2 } from 'lucide-react'
import type { ReactNode } from 'react'
import { useWorkspace } from '@/components/shell/use-workspace'
import { Badge } from '@/components/ui/badge'
import { Section } from '@/components/ui/section'
import { useRead } from '@/lib/client/use-read'

const SHOWN = 6

/** Repositories on the server whose path holds what was typed. */
export function FolderSuggestions({
  typed,
  onChoose,
}: {
  typed: string
  onChoose: (folder: string) => void
}): ReactNode {
  const { data } = useRead('folders', { workspace: useWorkspace().slug }, { staleTime: 'static' })
  const folders = data?.folders.filter((folder) => folder.toLowerCase().includes(typed.trim().toLowerCase())) ?? []
  if (folders.length === 0) return null
  return (
    <Section
      title="Found on this server"
      hint={folders.length > SHOWN && `${SHOWN} of ${folders.length}. Type above to narrow them.`}
    >
      <ul className="divide-y overflow-hidden rounded-lg border">
        {folders.slice(0, SHOWN).map((folder) => (
          <li key={folder}>
            <button
              type="button"
              onClick={() => onChoose(folder)}
              className="flex h-9 w-full items-center gap-2 px-3 text-left -outline-offset-2 hover:bg-hover"
            >
              <FolderGit2 aria-hidden className="size-4 shrink-0 text-muted" />
              <span className="max-w-1/2 shrink-0 truncate font-medium">{folder.split(/[/\\]/).at(-1)}</span>
              <span className="truncate font-mono text-xs text-muted">{folder}</span>
              {folder === data?.startedIn && <Badge className="ml-auto shrink-0">Started here</Badge>}
            </button>
          </li>
        ))}
      </ul>
    </Section>
  )
}
