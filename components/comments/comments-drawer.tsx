import { MessagesSquare } from 'lucide-react'
import { useQueryState } from 'nuqs'
import type { ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { Dialog } from '@/components/ui/dialog'
import { Notice } from '@/components/ui/notice'
import { ThreadList, ThreadsPending } from './thread-list'
import { ThreadView } from './thread-view'
import { useThreads } from './threads-context'

const EVERY_THREAD = 'all'

function OneThread({ id }: { id: string }): ReactNode {
  const [, showThread] = useQueryState('thread')
  const { all } = useThreads()
  if (!all) return <ThreadsPending />
  const thread = all.find((each) => each.id === id)
  return (
    <>
      {thread ? (
        <ThreadView thread={thread} alone />
      ) : (
        <Notice>This thread was deleted, or its link is cut short.</Notice>
      )}
      <Button size="sm" onClick={() => void showThread(EVERY_THREAD)}>
        All comments
      </Button>
    </>
  )
}

/** Shows the thread that the URL names. Its button lists them all, also in views that have no side panel. */
export function CommentsDrawer(): ReactNode {
  const { openCount } = useThreads()
  const [asked, showThread] = useQueryState('thread')
  return (
    <>
      <Button
        size="sm"
        variant="ghost"
        icon={MessagesSquare}
        title="Comments"
        aria-label={`Comments, ${openCount} open`}
        onClick={() => void showThread(EVERY_THREAD)}
      >
        {openCount > 0 && openCount}
      </Button>
      {asked !== null && (
        <Dialog
          shape="drawer"
          title={asked === EVERY_THREAD ? 'Comments' : 'Thread'}
          onClose={() => void showThread(null)}
        >
          {asked === EVERY_THREAD ? <ThreadList /> : <OneThread id={asked} />}
        </Dialog>
      )}
    </>
  )
}
