import { useCallback, type ComponentProps } from 'react';

interface BlobImageProps extends ComponentProps<'img'> {
  contents: Blob | Uint8Array<ArrayBuffer>;
  /** A picture's type that this app chose, so that the address can never open as a page. */
  type: string;
  alt: string;
}

export function BlobImage({ contents, type, alt, ...props }: BlobImageProps) {
  const show = useCallback(
    (image: HTMLImageElement) => {
      const url = URL.createObjectURL(new Blob([contents], { type }));
      image.src = url;
      return () => URL.revokeObjectURL(url);
    },
    [contents, type],
  );
  return <img ref={show} alt={alt} {...props} />;
}
