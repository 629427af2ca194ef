export type FileState =
  | 'uploading'
  | 'offered'
  | 'downloading'
  | 'received'
  | 'declined'
  | 'cancelled'
  | 'expired'
  | 'failed';

export const isMoving = ({ state }: { state: FileState }): boolean => state === 'uploading' || state === 'downloading';
export const isOpen = (file: { state: FileState }): boolean => isMoving(file) || file.state === 'offered';
