import { useRouter } from 'next/navigation'
import type { PaletteCommand } from '@/components/shell/palette-commands'
import { useWorkspace } from '@/components/shell/use-workspace'
import { paths } from '@/lib/client/paths'
import { useRead } from '@/lib/client/use-read'
import { useSettled } from '@/lib/client/use-settled'
import { LIMITS } from '@/lib/engine/limits'
import { MatchLine } from './match-line'
import { matchLink } from './match-link'

/** The plans that hold what is typed. Never those of earlier words, which Enter would open by mistake. */
export function useFoundPlans(typed: string): { commands: PaletteCommand[]; status: string | null } {
  const { slug: workspace } = useWorkspace()
  const router = useRouter()
  const search = typed.trim()
  const isSearch = search !== '' && search.length <= LIMITS.titleCharacters
  const isSettled = useSettled(search) === search
  const { data, error } = useRead('planSearch', { workspace, search }, { enabled: isSearch && isSettled })
  if (!isSearch) return { commands: [], status: null }
  if (!data)
    return { commands: [], status: error ? `Plans could not be searched. ${error.message}` : 'Searching plans…' }
  const commands = data.map((plan): PaletteCommand => ({
    id: plan.key,
    label: plan.title,
    hint: plan.status === 'open' ? plan.key : `${plan.status} · ${plan.key}`,
    detail: <MatchLine match={plan.match} className="truncate" />,
    always: true,
    run: () => router.push(matchLink(workspace, plan)),
  }))
  if (commands.length > 1) {
    commands.push({
      id: 'every-match',
      label: 'Show every match on the board',
      always: true,
      run: () => router.push(`${paths.board(workspace)}?layout=list&q=${encodeURIComponent(search)}`),
    })
  }
  return { commands, status: null }
}
