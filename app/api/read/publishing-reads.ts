import { readFolderOffer } from '@/lib/server/operations/publishing/read-folder-offer'
import { readPublishing } from '@/lib/server/operations/publishing/read-publishing'

export const publishingReads = { publishing: readPublishing, folderOffer: readFolderOffer }
