import { useQueryState } from 'nuqs'

/** The drawer is open while the URL has `?review`. */
export function useReviewDrawer(): [boolean, (open: boolean) => void] {
  const [asked, ask] = useQueryState('review')
  return [asked !== null, (open) => void ask(open ? '1' : null)]
}
