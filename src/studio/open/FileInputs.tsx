import { type ChangeEvent, createRef } from 'react';
import { filesOfInput } from './chosen-files';
import { openFiles } from './opening';

const filesInput = createRef<HTMLInputElement>();
const folderInput = createRef<HTMLInputElement>();

export const chooseFiles = (): void => filesInput.current?.click();

export const chooseFolder = (): void => folderInput.current?.click();

function open({ target }: ChangeEvent<HTMLInputElement>): void {
  if (target.files) openFiles(filesOfInput(target.files));
  // Otherwise the same files, chosen again, would raise no event.
  target.value = '';
}

/** Mounted once, for every button that opens files. */
export function FileInputs() {
  return (
    <>
      <input ref={filesInput} type="file" multiple hidden data-testid="open-files" onChange={open} />
      <input
        ref={folderInput}
        type="file"
        {...{ webkitdirectory: '' }}
        hidden
        data-testid="open-folder"
        onChange={open}
      />
    </>
  );
}
