import { defineWords } from '../state/words.ts';

export const deleteWords = defineWords({
  en: {
    confirm: 'Delete',
    gone: {
      title: 'Deal',
      what: 'This deal is no longer here',
      why: 'It was deleted, or stayed on the device that you moved from. Only its lines in Activity remain.',
    },
    deal: {
      action: 'Delete this deal',
      how: 'Your limits and the talks are deleted from this device. A signed contract stays, and so do the lines in Activity.',
    },
    contract: {
      action: 'Delete this contract',
      how: 'This does not cancel it: the seller keeps a copy. Yours is deleted from this device with its deal, so save the file first if you may need proof.',
    },
  },
  ru: {
    confirm: 'Удалить',
    gone: {
      title: 'Сделка',
      what: 'Этой сделки здесь больше нет',
      why: 'Она удалена или осталась на прежнем устройстве. Сохранились только записи в журнале.',
    },
    deal: {
      action: 'Удалить сделку',
      how: 'Ваши условия и переговоры будут удалены с этого устройства. Подписанный договор и записи в журнале останутся.',
    },
    contract: {
      action: 'Удалить договор',
      how: 'Это его не отменяет: у продавца останется копия. Ваша будет удалена с этого устройства вместе со сделкой. Если может понадобиться доказательство, сначала сохраните файл.',
    },
  },
});
