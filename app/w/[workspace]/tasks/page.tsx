import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { Hydrated, load } from '@/app/_server/load'
import { MyTasks } from '@/components/tasks/my-tasks'

export const metadata: Metadata = { title: 'My tasks' }

export default async function MyTasksPage({ params }: { params: Promise<{ workspace: string }> }): Promise<ReactNode> {
  const { workspace } = await params
  return (
    <Hydrated reads={[await load('myTasks', { workspace })]}>
      <MyTasks />
    </Hydrated>
  )
}
