import type { ReactNode } from 'react'
import { Skeleton } from '@/components/ui/loading'

export default function Loading(): ReactNode {
  return (
    <>
      <div className="h-12 shrink-0 border-b" />
      <div className="max-w-2xl p-6">
        <Skeleton label="Loading the page" rows={6} />
      </div>
    </>
  )
}
