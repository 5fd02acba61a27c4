import type { ReactNode } from 'react'
import { HistoryScreen } from '@/components/history/history-screen'

export default function HistoryPage(): ReactNode {
  return <HistoryScreen />
}
