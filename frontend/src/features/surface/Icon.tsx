import * as lucide from "lucide-react";
import { createElement } from "react";
import type { Drawn } from "./context";
import { words } from "./view";

const icons = new Map(
  Object.entries({
    accountCircle: lucide.CircleUser,
    add: lucide.Plus,
    arrowBack: lucide.ArrowLeft,
    arrowForward: lucide.ArrowRight,
    attachFile: lucide.Paperclip,
    calendarToday: lucide.Calendar,
    call: lucide.PhoneCall,
    camera: lucide.Camera,
    check: lucide.Check,
    close: lucide.X,
    delete: lucide.Trash2,
    download: lucide.Download,
    edit: lucide.Pencil,
    error: lucide.CircleAlert,
    event: lucide.CalendarDays,
    fastForward: lucide.FastForward,
    favorite: lucide.Heart,
    favoriteOff: lucide.HeartOff,
    folder: lucide.Folder,
    help: lucide.CircleQuestionMark,
    home: lucide.House,
    info: lucide.Info,
    locationOn: lucide.MapPin,
    lock: lucide.Lock,
    lockOpen: lucide.LockOpen,
    mail: lucide.Mail,
    menu: lucide.Menu,
    moreHoriz: lucide.Ellipsis,
    moreVert: lucide.EllipsisVertical,
    notifications: lucide.Bell,
    notificationsOff: lucide.BellOff,
    pause: lucide.Pause,
    payment: lucide.CreditCard,
    person: lucide.User,
    phone: lucide.Phone,
    photo: lucide.Image,
    play: lucide.Play,
    print: lucide.Printer,
    refresh: lucide.RefreshCw,
    rewind: lucide.Rewind,
    search: lucide.Search,
    send: lucide.Send,
    settings: lucide.Settings,
    share: lucide.Share2,
    shoppingCart: lucide.ShoppingCart,
    skipNext: lucide.SkipForward,
    skipPrevious: lucide.SkipBack,
    star: lucide.Star,
    starHalf: lucide.StarHalf,
    starOff: lucide.StarOff,
    stop: lucide.Square,
    upload: lucide.Upload,
    visibility: lucide.Eye,
    visibilityOff: lucide.EyeOff,
    volumeDown: lucide.Volume1,
    volumeMute: lucide.Volume,
    volumeOff: lucide.VolumeX,
    volumeUp: lucide.Volume2,
    warning: lucide.TriangleAlert,
    // These are not in the catalog, but its examples bind them.
    arrowUpward: lucide.ArrowUp,
    directionsRun: lucide.Footprints,
    priorityHigh: lucide.CircleAlert,
    trendingUp: lucide.TrendingUp,
  }),
);

export function Icon({ view: { props } }: Drawn) {
  const { name, accessibility } = props;
  const spoken = accessibility?.label
    ? { role: "img", "aria-label": accessibility.label }
    : { "aria-hidden": true };
  if (typeof name === "object" && name !== null && "svgPath" in name) {
    return (
      <svg viewBox="0 0 24 24" className="size-4 shrink-0 self-center fill-current" {...spoken}>
        <path d={words(name.svgPath)} />
      </svg>
    );
  }
  const key = words(name).replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());
  return createElement(icons.get(key) ?? lucide.Dot, { className: "self-center", ...spoken });
}
