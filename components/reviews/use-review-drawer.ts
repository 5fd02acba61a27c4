import { useSearchParams } from 'next/navigation'

/** The drawer is open while the URL has `?review`. */
export function useReviewDrawer(): [boolean, (open: boolean) => void] {
  const isOpen = useSearchParams().has('review')
  function setOpen(open: boolean): void {
    const url = new URL(window.location.href)
    if (open) url.searchParams.set('review', '1')
    else url.searchParams.delete('review')
    window.history.replaceState(null, '', url)
  }
  return [isOpen, setOpen]
}
