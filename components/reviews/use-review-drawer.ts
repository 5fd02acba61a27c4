import { useSearchParams } from 'next/navigation'
import { setQuery } from '@/lib/client/set-query'

/** The drawer is open while the URL has `?review`. */
export function useReviewDrawer(): [boolean, (open: boolean) => void] {
  return [useSearchParams().has('review'), (open) => setQuery('review', open ? '1' : null)]
}
