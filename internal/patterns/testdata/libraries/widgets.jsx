// Other people's widgets, each set up as its own docs show. window.widget names the one to draw.
import { useEffect, useRef, useState } from "react";
import { createRoot } from "react-dom/client";
import * as Mui from "@mui/material";
import { DatePicker as MuiDatePicker, LocalizationProvider } from "@mui/x-date-pickers";
import { AdapterDayjs } from "@mui/x-date-pickers/AdapterDayjs";
import * as Radix from "radix-ui";
import * as Headless from "@headlessui/react";
import ReactSelect from "react-select";
import AsyncSelect from "react-select/async";
import CreatableSelect from "react-select/creatable";
import { basicSetup, EditorView } from "codemirror";
import { useVirtualizer } from "@tanstack/react-virtual";
import ReactDatePicker from "react-datepicker";
import "react-datepicker/dist/react-datepicker.css";
import Sortable from "sortablejs";
import { IMaskInput } from "react-imask";
import { Editor } from "@tiptap/core";
import StarterKit from "@tiptap/starter-kit";
import { DndContext, useDraggable, useDroppable } from "@dnd-kit/core";
import jQuery from "jquery";
import "jquery-ui-dist/jquery-ui.css";

const fruit = ["Apple", "Apricot", "Banana", "Cherry", "Pineapple"];
const options = fruit.map((label) => ({ label, value: label }));
const numbers = Array.from({ length: 80 }, (_, i) => `Room ${i + 1}`);
const panel = { background: "white", border: "1px solid" };

function Mounted({ mount, ...props }) {
  const ref = useRef();
  useEffect(() => void mount(ref.current), []);
  return <div ref={ref} {...props} />;
}

function MuiForm({ state, set }) {
  return (
    <Mui.Stack spacing={2}>
      <Mui.TextField label="Name" onChange={(e) => set({ name: e.target.value })} />
      <Mui.TextField select label="Fruit" value={state.fruit ?? ""} onChange={(e) => set({ fruit: e.target.value })}>
        {fruit.map((name) => <Mui.MenuItem key={name} value={name}>{name}</Mui.MenuItem>)}
      </Mui.TextField>
      <Mui.FormControl>
        <Mui.InputLabel id="extras">Extras</Mui.InputLabel>
        <Mui.Select multiple labelId="extras" label="Extras" value={state.extras ?? []} onChange={(e) => set({ extras: e.target.value })}>
          {fruit.map((name) => <Mui.MenuItem key={name} value={name}>{name}</Mui.MenuItem>)}
        </Mui.Select>
      </Mui.FormControl>
      <Mui.Autocomplete options={numbers} onChange={(_, room) => set({ room })} renderInput={(p) => <Mui.TextField {...p} label="Room" />} />
      <Mui.Autocomplete multiple options={fruit} onChange={(_, basket) => set({ basket })} renderInput={(p) => <Mui.TextField {...p} label="Basket" />} />
      <Mui.FormControlLabel label="Gift" control={<Mui.Switch onChange={(_, gift) => set({ gift })} />} />
      <Mui.Slider aria-label="Volume" defaultValue={10} onChange={(_, volume) => set({ volume })} />
      <Mui.Rating name="stars" onChange={(_, stars) => set({ stars })} />
    </Mui.Stack>
  );
}

function MuiDialog(props) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Mui.Button onClick={() => setOpen(true)}>Edit</Mui.Button>
      <Mui.Dialog open={open} onClose={() => setOpen(false)} fullWidth>
        <Mui.DialogContent><MuiForm {...props} /></Mui.DialogContent>
        <Mui.DialogActions><Mui.Button onClick={() => setOpen(false)}>Done</Mui.Button></Mui.DialogActions>
      </Mui.Dialog>
    </>
  );
}

function HeadlessForm({ state, set }) {
  const [query, setQuery] = useState("");
  return (
    <>
      <Headless.Field>
        <Headless.Label>Fruit</Headless.Label>
        <Headless.Listbox value={state.fruit ?? "Apple"} onChange={(fruit) => set({ fruit })}>
          <Headless.ListboxButton>{state.fruit ?? "Apple"}</Headless.ListboxButton>
          <Headless.ListboxOptions anchor="bottom" style={panel}>
            {fruit.map((name) => <Headless.ListboxOption key={name} value={name}>{name}</Headless.ListboxOption>)}
          </Headless.ListboxOptions>
        </Headless.Listbox>
      </Headless.Field>
      <Headless.Field>
        <Headless.Label>Room</Headless.Label>
        <Headless.Combobox value={state.room ?? null} onChange={(room) => set({ room })}>
          <Headless.ComboboxInput onChange={(e) => setQuery(e.target.value)} />
          <Headless.ComboboxOptions anchor="bottom" style={panel}>
            {numbers.filter((name) => name.includes(query)).map((name) => <Headless.ComboboxOption key={name} value={name}>{name}</Headless.ComboboxOption>)}
          </Headless.ComboboxOptions>
        </Headless.Combobox>
      </Headless.Field>
      <Headless.Field>
        <Headless.Switch onChange={(gift) => set({ gift })} style={{ width: 40, height: 20 }} />
        <Headless.Label>Gift</Headless.Label>
      </Headless.Field>
    </>
  );
}

function RadixForm({ set }) {
  const { Select, Checkbox, Slider, DropdownMenu, ContextMenu } = Radix;
  return (
    <form>
      <Select.Root onValueChange={(room) => set({ room })}>
        <Select.Trigger aria-label="Room"><Select.Value placeholder="Pick one" /></Select.Trigger>
        <Select.Portal>
          <Select.Content style={panel}>
            <Select.Viewport>
              {numbers.map((name) => <Select.Item key={name} value={name}><Select.ItemText>{name}</Select.ItemText></Select.Item>)}
            </Select.Viewport>
          </Select.Content>
        </Select.Portal>
      </Select.Root>
      <Checkbox.Root id="gift" onCheckedChange={(gift) => set({ gift })} style={{ width: 20, height: 20 }} />
      <label htmlFor="gift">Gift</label>
      <Slider.Root defaultValue={[50]} step={2} onValueChange={([volume]) => set({ volume })} style={{ position: "relative", display: "flex", width: 200, height: 20 }}>
        <Slider.Thumb aria-label="Volume" style={{ display: "block", width: 20, height: 20, ...panel }} />
      </Slider.Root>
      <DropdownMenu.Root>
        <DropdownMenu.Trigger>Actions</DropdownMenu.Trigger>
        <DropdownMenu.Portal>
          <DropdownMenu.Content style={panel}>
            <DropdownMenu.Sub>
              <DropdownMenu.SubTrigger>Export</DropdownMenu.SubTrigger>
              <DropdownMenu.SubContent style={panel}><DropdownMenu.Item onSelect={() => set({ as: "CSV" })}>CSV</DropdownMenu.Item></DropdownMenu.SubContent>
            </DropdownMenu.Sub>
          </DropdownMenu.Content>
        </DropdownMenu.Portal>
      </DropdownMenu.Root>
      <ContextMenu.Root>
        <ContextMenu.Trigger>notes.txt</ContextMenu.Trigger>
        <ContextMenu.Content style={panel}><ContextMenu.Item onSelect={() => set({ pinned: true })}>Pin</ContextMenu.Item></ContextMenu.Content>
      </ContextMenu.Root>
    </form>
  );
}

function VirtualList({ set }) {
  const ref = useRef();
  const list = useVirtualizer({ count: 10000, getScrollElement: () => ref.current, estimateSize: () => 30 });
  return (
    <div ref={ref} aria-label="Rows" style={{ height: 400, overflow: "auto" }}>
      <div style={{ height: list.getTotalSize(), position: "relative" }}>
        {list.getVirtualItems().map(({ index, start }) => (
          <div key={index} style={{ position: "absolute", top: 0, height: 30, transform: `translateY(${start}px)` }} onClick={() => set({ row: index })}>Row {index}</div>
        ))}
      </div>
    </div>
  );
}

function Card() {
  const { setNodeRef, listeners, attributes, transform } = useDraggable({ id: "card" });
  return <button ref={setNodeRef} {...listeners} {...attributes} style={{ translate: transform && `${transform.x}px ${transform.y}px` }}>Card</button>;
}

function Lane({ id }) {
  return <div ref={useDroppable({ id }).setNodeRef} style={{ ...panel, margin: 20, height: 100 }}>{id}</div>;
}

const widgets = {
  mui: MuiForm,
  muiDialog: MuiDialog,
  muiDate: ({ set }) => (
    <LocalizationProvider dateAdapter={AdapterDayjs}>
      <MuiDatePicker label="Arrival" onChange={(day) => set({ day: day?.format("YYYY-MM-DD") })} />
    </LocalizationProvider>
  ),
  headless: HeadlessForm,
  radix: RadixForm,
  reactSelect: ({ set }) => (
    <>
      <p>Fruit</p>
      <ReactSelect options={options} defaultValue={options[2]} onChange={(o) => set({ fruit: o.value })} />
      <label htmlFor="basket">Basket</label>
      <ReactSelect inputId="basket" isMulti options={options} onChange={(all) => set({ basket: all.map((o) => o.value) })} />
      <ReactSelect aria-label="Fixed" isSearchable={false} options={options} onChange={(o) => set({ fixed: o.value })} />
      <AsyncSelect aria-label="Late" loadOptions={() => fetch("/?delay=400ms").then(() => options)} onChange={(o) => set({ late: o.value })} />
      <CreatableSelect aria-label="Tags" isMulti options={options} onChange={(all) => set({ tags: all.map((o) => o.value) })} />
    </>
  ),
  editors: ({ set }) => (
    <>
      <p>Script</p>
      <Mounted mount={(parent) => new EditorView({ parent, doc: "old()", extensions: [basicSetup, EditorView.updateListener.of((u) => u.docChanged && set({ code: u.state.doc.toString() }))] })} />
      <p>Story</p>
      <Mounted mount={(element) => new Editor({ element, extensions: [StarterKit], content: "<p>Old</p>", onUpdate: ({ editor }) => set({ story: editor.getHTML() }) })} />
    </>
  ),
  virtual: VirtualList,
  pickerAndMask: ({ state, set }) => (
    <>
      <label htmlFor="day">Arrival</label>
      <ReactDatePicker id="day" selected={state.day ? new Date(state.day) : null} onChange={(day) => set({ day: day?.toDateString() })} />
      <IMaskInput aria-label="Phone" mask="+{1} (000) 000-0000" lazy={false} unmask onAccept={(phone) => set({ phone })} />
    </>
  ),
  sortable: ({ set }) => (
    <Mounted
      dangerouslySetInnerHTML={{ __html: fruit.map((name) => `<p style="cursor:move;margin:0;padding:9px">${name}</p>`).join("") }}
      mount={(list) => new Sortable(list, { animation: 150, onEnd: () => set({ order: [...list.children].map((item) => item.textContent) }) })}
    />
  ),
  dndKit: ({ set }) => (
    <DndContext onDragEnd={({ over }) => set({ lane: over?.id })}><Card /><Lane id="Doing" /><Lane id="Finished" /></DndContext>
  ),
  jqueryUI: ({ set }) => (
    <Mounted
      dangerouslySetInnerHTML={{ __html: `<p>Fruit <input id=a></p><p>Arrival <input id=d></p><div><p>Volume</p><div id=s></div><b id=v>0</b></div>` }}
      mount={() => {
        window.jQuery = jQuery;
        require("jquery-ui-dist/jquery-ui.js");
        jQuery("#a").autocomplete({ source: fruit, select: (_, { item }) => void set({ fruit: item.value }) });
        jQuery("#d").datepicker({ onSelect: (day) => set({ day }) });
        jQuery("#s").slider({ change: (_, { value }) => (jQuery("#v").text(value), set({ volume: value })) });
      }}
    />
  ),
};

function App() {
  const [state, setState] = useState({});
  const Widget = widgets[window.widget];
  return (
    <>
      <Widget state={state} set={(change) => setState((old) => ({ ...old, ...change }))} />
      <button onClick={() => send(state)}>Save</button>
    </>
  );
}

createRoot(document.getElementById("root")).render(<App />);
