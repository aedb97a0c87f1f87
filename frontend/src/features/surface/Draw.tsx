import type { ComponentType } from "react";
import { onDemand } from "@/ui/onDemand";
import { ChoicePicker } from "./ChoicePicker";
import { Alert, Code, Media, Text } from "./content";
import type { Drawn } from "./context";
import { CheckBox, DateTimeInput, FilePicker, NumberField, Slider, TextField } from "./fields";
import { Icon } from "./Icon";
import { Accordion, Card, Divider, Stack, Tabs } from "./layout";
import { Modal, PressButton } from "./buttons";
import { Table } from "./Table";

const components: Record<string, ComponentType<Drawn>> = {
  Row: Stack,
  Column: Stack,
  List: Stack,
  Card,
  Tabs,
  Accordion,
  Modal,
  Divider,
  Text,
  Icon,
  Image: Media,
  Video: Media,
  AudioPlayer: Media,
  Alert,
  CodeBlock: Code,
  Table,
  Chart: onDemand(async () => (await import("./Chart")).Chart),
  Button: PressButton,
  TextField,
  NumberField,
  CheckBox,
  ChoicePicker,
  Slider,
  DateTimeInput,
  FilePicker,
};

export function Draw({ view }: Drawn) {
  const Component = components[view.component];
  if (!Component) throw new Error(`there is no component ${view.component}`);
  return <Component view={view} />;
}
